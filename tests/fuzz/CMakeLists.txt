option(FRISKET_FUZZ "Link the fuzz targets with libFuzzer; the fuzz preset has the flags that go with it" OFF)
add_custom_target(fuzzers)

# The fuzz target NAME, from NAME.c. run.sh gives it the folder seeds/NAME and the dictionary NAME.dict, if they exist.
# Other builds only compile it, which keeps it under the warnings and the lint.
function(frisket_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  if(FRISKET_FUZZ)
    add_executable(fuzz_${name} ${name}.c kit.c ${arg_SOURCES})
    set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzzers)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  else()
    add_library(fuzz_${name} OBJECT ${name}.c kit.c ${arg_SOURCES})
  endif()
  target_link_libraries(fuzz_${name} PRIVATE frisket::backends ${arg_LIBRARIES} m)
  frisket_set_warnings(fuzz_${name})
endfunction()

frisket_add_fuzzer(path_data LIBRARIES frisket::renderer)
