add_executable(bench_scene main.c)
set_target_properties(bench_scene PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(bench_scene PRIVATE frisket::renderer frisket::backends m)
frisket_set_warnings(bench_scene)
