# The sanitize test preset preloads this into every program, those without a sanitizer included.
add_library(keep_loaded MODULE keep_loaded.c)
set_target_properties(keep_loaded PROPERTIES PREFIX "" C_VISIBILITY_PRESET default
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)
target_compile_options(keep_loaded PRIVATE -fno-sanitize=all)
target_link_options(keep_loaded PRIVATE -fno-sanitize=all)
frisket_set_warnings(keep_loaded)
