# The device's front end, seen from the backend's side.
add_library(front_spy STATIC spy.c)
target_include_directories(front_spy PUBLIC ..)
target_link_libraries(front_spy PUBLIC frisket::backends PkgConfig::CMOCKA)
frisket_set_warnings(front_spy)
frisket_add_shaders(front_spy bare program.glsl DEFINES ROWS=0 TEXTURED=0)
frisket_add_shaders(front_spy small program.glsl DEFINES ROWS=1 TEXTURED=1)
frisket_add_shaders(front_spy large program.glsl DEFINES ROWS=8 TEXTURED=1)

foreach(name recording state_model pipeline_cache selection device_faults)
  frisket_add_test(${name} SOURCES test_${name}.c LIBRARIES front_spy)
endforeach()
target_compile_definitions(test_selection PRIVATE _POSIX_C_SOURCE=200809L)
