# What find_package(frisket) reads: frisket::frisket, a target for each library, and frisket_add_shaders().

include(${CMAKE_CURRENT_LIST_DIR}/frisket-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Shaders.cmake)

foreach(frisket_component IN LISTS frisket_FIND_COMPONENTS)
  if(frisket_FIND_REQUIRED_${frisket_component} AND NOT TARGET frisket::${frisket_component})
    set(frisket_FOUND FALSE)
    set(frisket_NOT_FOUND_MESSAGE "This Frisket was built without ${frisket_component}")
  endif()
endforeach()
