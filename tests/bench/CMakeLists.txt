# Frisket and Cairo are always built, because a test compares their pictures. FRISKET_BENCH adds the other peers.
set(FRISKET_SCENES ${CMAKE_CURRENT_SOURCE_DIR}/scenes.c CACHE FILEPATH "The file that implements scenes.h")

find_package(PNG REQUIRED)
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)

if(FRISKET_BENCH)
  enable_language(CXX)
  find_package(Qt6 REQUIRED COMPONENTS Gui OpenGL)
endif()

function(frisket_add_adapter name set source)
  add_executable(bench_${name}${set} ${source})
  set_target_properties(bench_${name}${set} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(bench_${name}${set} PRIVATE bench_runner${set} ${ARGN})
endfunction()

# The programs bench_frisket, bench_cairo and bench_qt, each with `set` after its name, for one file of scenes.
function(frisket_add_scenes set scenes)
  add_library(bench_runner${set} STATIC main.c ${scenes})
  target_include_directories(bench_runner${set} PUBLIC .)
  target_link_libraries(bench_runner${set} PUBLIC m PNG::PNG)
  target_compile_options(bench_runner${set} PUBLIC -Wall -Wextra -Wno-unused-parameter ${ARGN})
  frisket_add_adapter(frisket "${set}" adapter_frisket.c frisket::text frisket::backends)
  frisket_add_adapter(cairo "${set}" adapter_cairo.c PkgConfig::CAIRO)
  if(FRISKET_BENCH)
    frisket_add_adapter(qt "${set}" adapter_qt.cpp Qt6::Gui Qt6::OpenGL)
  endif()
endfunction()

# The program bench_PART_NAME: the present folder's main.c around one library's way to do the work.
function(add_peer_bench part name source)
  set(target bench_${part}_${name})
  add_executable(${target} main.c ${source})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(${target} PRIVATE m ${ARGN})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers)
endfunction()

frisket_add_scenes("" ${FRISKET_SCENES})
frisket_add_scenes(_wide scenes_wide.c)

if(FRISKET_BENCH)
  frisket_add_scenes(_4k scenes_wide.c -include ${CMAKE_CURRENT_SOURCE_DIR}/4k.h)
  add_subdirectory(device)
  add_subdirectory(features)
  add_subdirectory(files)
  add_subdirectory(scene)
  add_subdirectory(transitions)
endif()
