# The three kinds of target that the project builds. Install.cmake installs all libraries and programs made here.

# These hold in Frisket's own folders, so a project that includes it keeps its own.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_UNITY_BUILD OFF)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug, RelWithDebInfo or MinSizeRel" FORCE)
  endif()
else()
  # Frisket refuses NaN and infinity by testing for them, which a parent's -ffast-math would undo.
  add_compile_options($<$<C_COMPILER_ID:GNU,Clang>:-fno-fast-math>)
endif()

# Calls on the operating system are written twice, in NAME_posix.c and NAME_windows.c.
if(WIN32)
  set(frisket_system windows)
else()
  set(frisket_system posix)
endif()

# frisket::frisket brings every library, and frisket_installed builds all that is installed.
add_library(frisket INTERFACE)
add_library(frisket::frisket ALIAS frisket)
add_custom_target(frisket_installed)

function(frisket_set_warnings target)
  if(PROJECT_IS_TOP_LEVEL AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
      -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers $<$<BOOL:${FRISKET_WERROR}>:-Werror>)
    if(MINGW) # Its isnan() and isfinite() warn of every double.
      target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
  endif()
endfunction()

# The library frisket::NAME, with its public headers in this folder's include/.
# Link it to outside libraries by their flags (pkg_check_modules gives X_LDFLAGS), so that frisket.pc can name them.
function(frisket_add_library name)
  add_library(frisket_${name} ${ARGN})
  add_library(frisket::${name} ALIAS frisket_${name})
  set_target_properties(frisket_${name} PROPERTIES EXPORT_NAME ${name} DEFINE_SYMBOL FSK_BUILDING_DLL
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_include_directories(frisket_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/device/common)
  frisket_set_warnings(frisket_${name})
  if(MINGW AND BUILD_SHARED_LIBS) # Or a program would have to bring libgcc's DLL too.
    target_link_options(frisket_${name} PRIVATE -static-libgcc)
  elseif(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_link_options(frisket_${name} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  endif()
  set_property(TARGET frisket APPEND PROPERTY INTERFACE_LINK_LIBRARIES frisket_${name})
  add_dependencies(frisket_installed frisket_${name})
endfunction()

# The installed program frisket-NAME. If it is given an EXPORT_NAME, the CMake package has it too.
function(frisket_add_program name)
  add_executable(frisket-${name} ${ARGN})
  frisket_set_warnings(frisket-${name})
  add_dependencies(frisket_installed frisket-${name})
endfunction()

# The cmocka program test_NAME, run by CTest as NAME, through LAUNCHER if there is one.
function(frisket_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LAUNCHER")
  add_executable(test_${name} ${arg_SOURCES})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(test_${name} PRIVATE PkgConfig::CMOCKA ${arg_LIBRARIES})
  frisket_set_warnings(test_${name})
  add_test(NAME ${name} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:test_${name}>)
endfunction()
