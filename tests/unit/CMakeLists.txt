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
if(FRISKET_GL OR FRISKET_VULKAN)
  add_subdirectory(trial)
endif()
if(TARGET frisket::compiler)
  frisket_add_test(compiler SOURCES test_compiler.c LIBRARIES frisket::compiler frisket::backends)
  frisket_give_comma_locale(test_compiler)
endif()
if(TARGET frisket::codecs)
  frisket_add_test(codecs SOURCES test_codecs.c LIBRARIES frisket::codecs)
endif()

set(effects ${PROJECT_SOURCE_DIR}/renderer/effects)
frisket_add_test(effect_parameters SOURCES test_effect_parameters.c ${effects}/parser.c ${effects}/tokens.c
  ${effects}/values.c LIBRARIES frisket::renderer frisket::backends m)
target_include_directories(test_effect_parameters PRIVATE ${effects}/.. ${PROJECT_SOURCE_DIR}/device/common)
frisket_give_comma_locale(test_effect_parameters)

if(TARGET frisket-panorama)
  set(panorama ${PROJECT_SOURCE_DIR}/samples/panorama)
  frisket_add_test(panorama_camera SOURCES test_panorama_camera.c ${panorama}/camera.c LIBRARIES frisket_sample)
  target_include_directories(test_panorama_camera PRIVATE ${panorama})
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
  target_compile_definitions(test_text_fonts PRIVATE $<$<NOT:$<BOOL:${BUILD_SHARED_LIBS}>>:STATIC_LIBRARIES>
    THIS_FILE="${CMAKE_CURRENT_SOURCE_DIR}/test_text_fonts.c")
endif()

if(FRISKET_SVG AND FRISKET_TEXT)
  pkg_check_modules(LIBXML2 REQUIRED IMPORTED_TARGET libxml-2.0)
  frisket_add_test(svg_export SOURCES test_svg_export.c LIBRARIES frisket::svg frisket::text PkgConfig::LIBXML2)
  frisket_give_comma_locale(test_svg_export)
  frisket_add_test(limits SOURCES test_limits.c LIBRARIES frisket::svg frisket::text frisket::codecs frisket::backends)
  string(REGEX MATCH -fsanitize sanitized "${CMAKE_C_FLAGS}")
  target_compile_definitions(test_limits PRIVATE _XOPEN_SOURCE=700 SANITIZED=$<BOOL:${sanitized}>)
endif()

# That the first of these links shows that a scene with no text needs no text library.
frisket_add_test(scene SOURCES test_scene.c LIBRARIES frisket::renderer m)
if(FRISKET_TEXT)
  frisket_add_test(scene_text SOURCES test_scene.c LIBRARIES frisket::text m)
  target_compile_definitions(test_scene_text PRIVATE WITH_TEXT)
endif()

if(FRISKET_SVG)
  frisket_add_test(svg_reader SOURCES test_svg_reader.c LIBRARIES frisket::svg m)
  frisket_give_comma_locale(test_svg_reader)
endif()
