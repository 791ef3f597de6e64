# Gives a test the locale "comma", in the folder LOCALES. It writes one and a half as 1,5.
find_program(FRISKET_LOCALEDEF localedef REQUIRED)
set(locales ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT comma/LC_NUMERIC COMMAND ${FRISKET_LOCALEDEF} -i de_DE -f ISO-8859-1 ${locales}/comma)
add_custom_target(comma_locale DEPENDS comma/LC_NUMERIC)
function(frisket_give_comma_locale target)
  add_dependencies(${target} comma_locale)
  target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L LOCALES="${locales}")
endfunction()

frisket_add_test(shader_pack SOURCES test_shader_pack.c LIBRARIES frisket::device)
add_subdirectory(front)
add_subdirectory(geometry)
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

if(FRISKET_TEXT)
  frisket_add_test(text_layout SOURCES test_text_layout.c LIBRARIES frisket::text)
  frisket_add_test(text_fonts SOURCES test_text_fonts.c LIBRARIES frisket::text fontconfig)
  target_link_options(test_text_fonts PRIVATE -Wl,--wrap=FcInitLoadConfigAndFonts)
  target_compile_definitions(test_text_fonts PRIVATE $<$<NOT:$<BOOL:${BUILD_SHARED_LIBS}>>:STATIC_LIBRARIES>)
endif()

if(FRISKET_SVG AND FRISKET_TEXT)
  pkg_check_modules(LIBXML2 REQUIRED IMPORTED_TARGET libxml-2.0)
  frisket_add_test(svg_export SOURCES test_svg_export.c LIBRARIES frisket::svg frisket::text PkgConfig::LIBXML2)
  frisket_give_comma_locale(test_svg_export)
endif()

# That the first of these links shows that a scene with no text needs no text library.
frisket_add_test(scene SOURCES test_scene.c LIBRARIES frisket::renderer m)
if(FRISKET_TEXT)
  frisket_add_test(scene_text SOURCES test_scene.c LIBRARIES frisket::text m)
  target_compile_definitions(test_scene_text PRIVATE WITH_TEXT)
endif()
