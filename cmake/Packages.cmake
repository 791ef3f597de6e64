# `cpack` makes a .deb and a tarball of the install.

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME frisket-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Frisket authors" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION "Frisket's libraries, headers and samples. It draws through Vulkan, OpenGL or
OpenGL ES, whichever is best when a program starts.")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(\\.git|\\.mypy_cache|build|build-[^/]*)/")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

# Code from these packages is compiled in, so their notices go along.
foreach(package python3-glad libvulkan-volk-dev libshaderc-dev glslang-dev spirv-tools libcglm-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package}
    OPTIONAL)
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)

  # dpkg-shlibdeps finds what is linked, but not what is loaded at run time.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(depends)
  if(FRISKET_VULKAN)
    list(APPEND depends libvulkan1 "mesa-vulkan-drivers | vulkan-icd")
  endif()
  if(FRISKET_GL)
    list(APPEND depends libegl1 libgl1 libgles2)
  endif()
  if(FRISKET_TEXT)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, fonts-noto-color-emoji")
  endif()

  # Nor does it find what a user's program must link: GLFW, and all that static libraries need.
  set(linked GLFW)
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND linked COMPILER CODECS TEXT SVG)
  endif()
  foreach(part IN LISTS linked)
    string(TOLOWER build/${part} group)
    file(STRINGS ${PROJECT_SOURCE_DIR}/packages.txt lines REGEX "^${group} ")
    string(REGEX MATCHALL "[^ ;]+" packages "${lines}")
    list(REMOVE_ITEM packages ${group})
    if(FRISKET_${part})
      list(APPEND depends ${packages})
    endif()
  endforeach()
  list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()

include(CPack)
