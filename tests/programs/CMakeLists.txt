# The programs, run as a user would run them. The distribution's Python is the one that has Pillow.
find_program(FRISKET_PYTHON python3 HINTS /usr/bin REQUIRED)

# Runs test_NAME.py, if TARGET is being built.
function(frisket_add_program_test name target)
  if(TARGET ${target})
    add_test(NAME ${name} COMMAND ${FRISKET_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT FRISKET_BUILD=${PROJECT_BINARY_DIR})
  endif()
endfunction()

if(TARGET frisket_codecs)
  add_executable(to_png to_png.c)
  set_target_properties(to_png PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(to_png PRIVATE frisket::codecs)
  frisket_set_warnings(to_png)
endif()

frisket_add_program_test(picture_files to_png)
frisket_add_program_test(shaderc frisket-shaderc)
frisket_add_program_test(sample_runner frisket-triangle)
frisket_add_program_test(sample_pictures frisket-triangle)
