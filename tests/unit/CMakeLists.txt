frisket_add_test(shader_pack SOURCES test_shader_pack.c LIBRARIES frisket::device)
add_subdirectory(front)
if(TARGET frisket::compiler)
  frisket_add_test(compiler SOURCES test_compiler.c LIBRARIES frisket::compiler)
endif()
if(TARGET frisket::codecs)
  frisket_add_test(codecs SOURCES test_codecs.c LIBRARIES frisket::codecs)
endif()

if(FRISKET_VULKAN)
  include(vulkan.cmake)
endif()

# The sample plug-in is a project of its own. This puts it under Frisket's warnings and lint too.
add_library(trace_sample OBJECT ${PROJECT_SOURCE_DIR}/samples/plugin/trace.c)
target_link_libraries(trace_sample PRIVATE frisket::device)
frisket_set_warnings(trace_sample)
if(FRISKET_INSTALL AND FRISKET_GL)
  foreach(behaviour passes-the-suite needs-the-right-version)
    add_test(NAME plugin-${behaviour} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_plugin.sh ${behaviour}
      ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/samples/plugin gl)
    set_tests_properties(plugin-${behaviour} PROPERTIES RESOURCE_LOCK install)
  endforeach()
endif()

if(FRISKET_GL)
  include(gl.cmake)
endif()
