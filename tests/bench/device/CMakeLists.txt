# The program bench_device_NAME: the harness around one implementation of bench.h.
function(add_device_bench name source)
  set(target bench_device_${name})
  add_executable(${target} main.c ${source})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(${target} PRIVATE ${ARGN})
  frisket_set_warnings(${target})
endfunction()

# Gives a program what packs.h includes.
function(add_device_bench_packs name)
  frisket_add_shaders(bench_device_${name} uniforms uniforms.glsl)
  frisket_add_shaders(bench_device_${name} plain switches.glsl DEFINES SWAP=0)
  frisket_add_shaders(bench_device_${name} swapped switches.glsl DEFINES SWAP=1)
endfunction()

add_device_bench(frisket frisket.c frisket::backends)
add_device_bench_packs(frisket)

if(FRISKET_VULKAN)
  pkg_check_modules(VULKAN REQUIRED IMPORTED_TARGET vulkan)
  add_device_bench(vulkan raw_vulkan.c PkgConfig::VULKAN frisket::device)
  add_device_bench_packs(vulkan)
  add_test(NAME bench_picture_by_hand_on_vulkan COMMAND bench_device_vulkan --check)
  add_test(NAME bench_picture_on_vulkan COMMAND bench_device_frisket --variant vulkan --check)
endif()

if(FRISKET_GL)
  pkg_check_modules(RAW_GL REQUIRED IMPORTED_TARGET egl opengl)
  add_device_bench(gl raw_gl.c PkgConfig::RAW_GL)
  add_test(NAME bench_picture_by_hand_on_gl COMMAND bench_device_gl --check)
  add_test(NAME bench_picture_by_hand_on_gl_loose COMMAND bench_device_gl --variant loose --check)
  add_test(NAME bench_picture_on_gl COMMAND bench_device_frisket --variant gl --check)
endif()
