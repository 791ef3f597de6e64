# The canvas's pictures, against Cairo or arithmetic. kit/rig.h says how to write a test.
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)

add_library(picture_kit STATIC kit/both.c kit/forest.c kit/model.c kit/picture.c kit/rig.c kit/scene.c
  kit/easel.c kit/formulas.c kit/sheet.c kit/slides.c)
target_include_directories(picture_kit PUBLIC . ../unit)
target_link_libraries(picture_kit PUBLIC
  frisket::renderer frisket::backends frisket::codecs PkgConfig::CAIRO PkgConfig::CMOCKA m)
frisket_set_warnings(picture_kit)

# The environment that chooses each driver.
set(driver_gl FRISKET_BACKEND=gl)
set(driver_gles FRISKET_BACKEND=gles)
set(driver_vulkan FRISKET_BACKEND=vulkan)
set(driver_es30 ${driver_gles} MESA_GLES_VERSION_OVERRIDE=3.0 MESA_EXTENSION_OVERRIDE=-GL_ARB_ES3_1_compatibility
  MESA_SHADER_CACHE_DISABLE=true)
# The conformance suite has found SwiftShader, and the validation layer that comes with it.
get_directory_property(newer_layer DIRECTORY ../conformance DEFINITION newer_layer)
set(driver_depth-fallback ${driver_vulkan} FRISKET_TEST_DEPTH_FALLBACK=1 ${newer_layer})
set(driver_swiftshader ${driver_vulkan} VK_ICD_FILENAMES=${FRISKET_CHROMIUM}/vk_swiftshader_icd.json ${newer_layer})

# Runs test_NAME.c as pictures-NAME-gl, -gles and -vulkan. EVERY_DRIVER adds the other drivers above.
function(frisket_add_picture_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EVERY_DRIVER" "" "LIBRARIES")
  add_executable(pictures_${name} test_${name}.c)
  set_target_properties(pictures_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(pictures_${name} PRIVATE picture_kit ${arg_LIBRARIES})
  frisket_set_warnings(pictures_${name})

  set(drivers gl gles vulkan)
  if(arg_EVERY_DRIVER)
    list(APPEND drivers es30 depth-fallback swiftshader)
  endif()
  foreach(driver IN LISTS drivers)
    if((NOT FRISKET_GL AND driver_${driver} MATCHES "=gl") OR (NOT FRISKET_VULKAN AND driver_${driver} MATCHES "=vulkan")
       OR driver_${driver} MATCHES NOTFOUND)
      continue()
    endif()
    # A test that fails leaves its pictures here.
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${driver})
    file(MAKE_DIRECTORY ${folder})
    add_test(NAME pictures-${name}-${driver} COMMAND pictures_${name} WORKING_DIRECTORY ${folder})
    set_tests_properties(pictures-${name}-${driver} PROPERTIES ENVIRONMENT "${driver_${driver}}")
  endforeach()
endfunction()

frisket_add_picture_test(clips EVERY_DRIVER)
frisket_add_picture_test(faults)
frisket_add_picture_test(extremes)
frisket_add_picture_test(fills EVERY_DRIVER)
frisket_add_picture_test(images EVERY_DRIVER)
frisket_add_picture_test(random_scenes)
frisket_add_picture_test(strokes EVERY_DRIVER)
frisket_add_picture_test(targets EVERY_DRIVER)

frisket_add_picture_test(paints)
frisket_add_picture_test(operators)
frisket_add_picture_test(layers)
frisket_add_shaders(pictures_layers position shaders/position.glsl)
frisket_add_shaders(pictures_layers swap shaders/swap.glsl)
frisket_add_picture_test(layer_upkeep)
frisket_add_shaders(pictures_layer_upkeep swap shaders/swap.glsl)
frisket_add_picture_test(guests EVERY_DRIVER)
frisket_add_shaders(pictures_guests patch shaders/patch.glsl)

frisket_add_picture_test(transitions EVERY_DRIVER)
frisket_add_picture_test(transition_upkeep)
if(TARGET frisket::effects)
  frisket_add_picture_test(effects LIBRARIES frisket::effects)
  target_compile_definitions(pictures_effects PRIVATE BUILT_IN="${PROJECT_SOURCE_DIR}/renderer/effects/built_in")
endif()

if(FRISKET_TEXT)
  pkg_check_modules(CAIRO_FT REQUIRED IMPORTED_TARGET cairo-ft)
  frisket_add_picture_test(text LIBRARIES frisket::text PkgConfig::CAIRO_FT)
endif()

if(FRISKET_SVG AND FRISKET_TEXT)
  pkg_check_modules(LIBRSVG REQUIRED IMPORTED_TARGET librsvg-2.0>=2.54 pangocairo fontconfig)
  frisket_add_picture_test(svg_export LIBRARIES frisket::svg frisket::text PkgConfig::LIBRSVG)
  frisket_add_shaders(pictures_svg_export swap shaders/swap.glsl)
endif()

frisket_add_picture_test(scene_drawing)
frisket_add_picture_test(scene_upkeep)
target_include_directories(pictures_scene_upkeep PRIVATE ../../renderer) # for the coverage cache's count
frisket_add_picture_test(random_trees)
if(FRISKET_TEXT)
  target_link_libraries(pictures_random_trees PRIVATE frisket::text)
  target_compile_definitions(pictures_random_trees PRIVATE WITH_TEXT)
endif()
