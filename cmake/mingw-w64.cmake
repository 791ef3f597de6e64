# A toolchain file: builds for 64-bit Windows with Debian's mingw-w64.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# The Vulkan headers and volk suit any system. They are linked to, since the rest of /usr/include does not.
set(portable ${CMAKE_BINARY_DIR}/portable)
file(MAKE_DIRECTORY ${portable}/include)
file(GLOB portable_files /usr/include/vulkan /usr/include/vk_video /usr/include/volk.[ch])
foreach(file IN LISTS portable_files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${portable}/include/${name} SYMBOLIC)
endforeach()

list(APPEND CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32 ${portable})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} /usr/x86_64-w64-mingw32/lib/pkgconfig)
