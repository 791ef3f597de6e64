# The program bench_features_NAME: main.c around one implementation of workloads.h.
function(add_features_bench name source)
  set(target bench_features_${name})
  add_executable(${target} main.c ${source})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(${target} PRIVATE m ${ARGN})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers)
endfunction()

add_features_bench(frisket frisket.c frisket::renderer frisket::backends)
frisket_add_shaders(bench_features_frisket cover cover.glsl)
add_features_bench(qt qt.cpp Qt6::Gui Qt6::OpenGL)
