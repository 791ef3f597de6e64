# The programs, run as a user would run them. The distribution's Python is the one that has Pillow.
find_program(FRISKET_PYTHON python3 HINTS /usr/bin REQUIRED)

# Runs test_NAME.py, if TARGET is being built.
function(frisket_add_program_test name target)
  if(TARGET ${target})
    add_test(NAME ${name} COMMAND ${FRISKET_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT FRISKET_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 600)
  endif()
endfunction()

# A program for the tests to run, from NAME.c, if LIBRARY is being built.
function(frisket_add_test_subject name library)
  if(TARGET ${library})
    add_executable(${name} ${name}.c)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(${name} PRIVATE ${library})
    frisket_set_warnings(${name})
  endif()
endfunction()

frisket_add_test_subject(to_png frisket::codecs)
frisket_add_test_subject(bare_sample frisket_sample)
frisket_add_test_subject(effect_strips frisket::effects)
if(TARGET effect_strips)
  target_link_libraries(effect_strips PRIVATE frisket::backends frisket::codecs)
endif()

frisket_add_program_test(picture_files to_png)
frisket_add_program_test(shaderc frisket-shaderc)
frisket_add_program_test(sample_runner frisket-triangle)
frisket_add_program_test(sample_pictures frisket-triangle)
frisket_add_program_test(info frisket-info)
frisket_add_program_test(dev frisket)
frisket_add_program_test(clip frisket-clip)
frisket_add_program_test(bench_pictures bench_frisket)
frisket_add_program_test(canvas_samples frisket-shapes)
frisket_add_program_test(manual frisket-shapes)
frisket_add_program_test(scene_sample frisket-scene)
frisket_add_program_test(panorama frisket-panorama)
frisket_add_program_test(svg_input frisket-svg)
frisket_add_program_test(svg_pictures frisket-svg)
frisket_add_program_test(svg_sample frisket-svg)
if(TARGET frisket-svg)
  set_tests_properties(svg_sample PROPERTIES RESOURCE_LOCK xvfb)
endif()

# The program on the page for NanoVG's users is all of that page's C, in order.
if(TARGET frisket-embed AND TARGET frisket::text)
  pkg_check_modules(PORTED REQUIRED IMPORTED_TARGET glfw3 gl)
  add_custom_command(OUTPUT ported.c
    COMMAND ${FRISKET_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/manual.py nanovg.md ported.c
    DEPENDS manual.py ${PROJECT_SOURCE_DIR}/docs/nanovg.md)
  frisket_add_test_subject(ported frisket::frisket)
  target_link_libraries(ported PRIVATE PkgConfig::PORTED)
  frisket_add_program_test(ported ported)
endif()
