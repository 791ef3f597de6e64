cmake_minimum_required(VERSION 3.22)
project(frisket VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "A GPU device layer, and a 2D renderer that clips to any path")

option(FRISKET_SAMPLES "Build the samples" ${PROJECT_IS_TOP_LEVEL})
option(FRISKET_TESTS "Build the tests and the conformance suite" ${PROJECT_IS_TOP_LEVEL})
option(FRISKET_BENCH "Build the benchmarks, with the tests" OFF)
option(FRISKET_WERROR "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
include(cmake/Targets.cmake)
include(cmake/Shaders.cmake)

add_subdirectory(device)
add_subdirectory(device/compiler)
add_subdirectory(backends)
add_subdirectory(renderer/codecs)

if(FRISKET_SAMPLES)
  add_subdirectory(samples)
endif()

if(FRISKET_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
