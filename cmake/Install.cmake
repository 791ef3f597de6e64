# Installs the libraries, headers and programs, a CMake package and frisket.pc.
# Every installed path is relative to another, so the tree works under any prefix, and after being moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

get_target_property(libraries frisket INTERFACE_LINK_LIBRARIES)
get_target_property(programs frisket_installed MANUALLY_ADDED_DEPENDENCIES)
list(REMOVE_ITEM programs ${libraries})
if(EMSCRIPTEN)
  set(programs) # They are parts of pages.
  add_custom_target(libraries DEPENDS ${libraries})
endif()
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/frisket)

# ---- Libraries and programs ----

install(TARGETS frisket ${libraries} EXPORT frisket INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(NOT FRISKET_TEXT)
  set(unusable PATTERN scene_text.h EXCLUDE)
endif()
foreach(library IN LISTS libraries)
  get_target_property(folder ${library} SOURCE_DIR)
  install(DIRECTORY ${folder}/include/ TYPE INCLUDE ${unusable})
endforeach()

foreach(program IN LISTS programs)
  get_target_property(exported ${program} EXPORT_NAME)
  if(exported)
    install(TARGETS ${program} EXPORT frisket)
  else()
    install(TARGETS ${program})
  endif()
endforeach()
install(FILES CHANGELOG.md LICENSE TYPE DOC)

if(BUILD_SHARED_LIBS)
  file(RELATIVE_PATH lib_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(${libraries} PROPERTIES INSTALL_RPATH "$ORIGIN")
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/${lib_from_bin}")
endif()

# ---- The CMake package ----

install(EXPORT frisket NAMESPACE frisket:: FILE frisket-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(frisket-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/frisket-config.cmake cmake/Shaders.cmake ${PROJECT_BINARY_DIR}/frisket-config-version.cmake
  DESTINATION ${package_dir})

# ---- frisket.pc ----

# The flags that link all that `target` needs, each library ahead of those that it needs in turn.
function(frisket_link_flags target result)
  set(flags)
  get_property(items TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM items REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
  list(TRANSFORM items REPLACE "^frisket::" "frisket_")
  list(FILTER items EXCLUDE REGEX "^(::@.*)?$") # CMake's marks around what another folder added.
  foreach(item IN LISTS items)
    if(item IN_LIST libraries)
      frisket_link_flags(${item} needed)
      list(APPEND flags -l${item} ${needed})
    elseif(item MATCHES "^[-/]")
      list(APPEND flags ${item})
    elseif(TARGET ${item} OR item MATCHES "[:$]")
      message(FATAL_ERROR "${target} links ${item}, which frisket.pc cannot name; link its flags instead")
    else()
      list(APPEND flags -l${item})
    endif()
  endforeach()
  # Of those that repeat, the last must stay.
  list(REVERSE flags)
  list(REMOVE_DUPLICATES flags)
  list(REVERSE flags)
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

frisket_link_flags(frisket link_flags)
if(BUILD_SHARED_LIBS)
  list(PREPEND link_flags "-Wl,-rpath,\${libdir}")
endif()
list(JOIN link_flags " " link_flags)
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/frisket.pc.in frisket.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/frisket.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
