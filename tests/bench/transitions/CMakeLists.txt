# The program bench_transitions_NAME: main.c around one implementation of workloads.h. ../features/table.py runs them.
add_executable(bench_transitions_frisket main.c frisket.c)
target_link_libraries(bench_transitions_frisket PRIVATE frisket::renderer frisket::backends m)
add_executable(bench_transitions_qt main.c qt.cpp)
target_link_libraries(bench_transitions_qt PRIVATE Qt6::Gui Qt6::OpenGL)
set_target_properties(bench_transitions_frisket bench_transitions_qt PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
