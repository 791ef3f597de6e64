# Frisket and Cairo are always built, because a test compares their pictures. FRISKET_BENCH adds the other peers.
set(FRISKET_SCENES ${CMAKE_CURRENT_SOURCE_DIR}/scenes.c CACHE FILEPATH "The file that implements scenes.h")

find_package(PNG REQUIRED)
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)

add_library(bench_runner STATIC main.c ${FRISKET_SCENES})
target_include_directories(bench_runner PUBLIC .)
target_link_libraries(bench_runner PUBLIC m PNG::PNG)
target_compile_options(bench_runner PUBLIC -Wall -Wextra -Wno-unused-parameter)

function(frisket_add_adapter name source)
  add_executable(bench_${name} ${source})
  set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(bench_${name} PRIVATE bench_runner ${ARGN})
endfunction()

frisket_add_adapter(frisket adapter_frisket.c frisket::text frisket::backends)
frisket_add_adapter(cairo adapter_cairo.c PkgConfig::CAIRO)

if(FRISKET_BENCH)
  enable_language(CXX)
  find_package(Qt6 REQUIRED COMPONENTS Gui OpenGL)
  frisket_add_adapter(qt adapter_qt.cpp Qt6::Gui Qt6::OpenGL)
  add_subdirectory(device)
  add_subdirectory(features)
  add_subdirectory(scene)
endif()
