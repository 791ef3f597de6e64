# The suite on each driver that needs no GPU, and the tests of the suite itself.

option(FRISKET_REQUIRE_ALL_DRIVERS "Fail unless every driver of the conformance matrix is installed" OFF)

add_library(faulty MODULE faulty/faults.c faulty/wrapper.c)
set_target_properties(faulty PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)
target_link_libraries(faulty PRIVATE frisket::device)
frisket_set_warnings(faulty)

set(checks ${CMAKE_CURRENT_LIST_DIR})
set(variables FRISKET_BUILD=${PROJECT_BINARY_DIR} FRISKET_FAULTY=$<TARGET_FILE:faulty>)
if(TARGET frisket::glfw)
  find_program(XVFB_RUN xvfb-run REQUIRED)
endif()

# The test conformance_NAME, and with WINDOWS also conformance_NAME_windows. DEVICE is a pattern for the line that
# describes the device, so that a test cannot pass on another driver than its own. OPTIONS starts with the backend.
function(conformance_driver name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "WINDOWS" "DEVICE" "OPTIONS;ENVIRONMENT")
  set(command ${FRISKET_PYTHON} -B ${checks}/run_driver.py ${arg_DEVICE})
  set(tests conformance_${name})
  add_test(NAME conformance_${name} COMMAND ${command} all ${arg_OPTIONS})
  if(arg_WINDOWS AND TARGET frisket::glfw)
    add_test(NAME conformance_${name}_windows COMMAND ${XVFB_RUN} --auto-servernum ${command} windows ${arg_OPTIONS})
    # Two runs of xvfb-run can choose the same display.
    set_tests_properties(conformance_${name}_windows PROPERTIES RESOURCE_LOCK xvfb)
    list(APPEND tests conformance_${name}_windows)
  endif()
  set_tests_properties(${tests} PROPERTIES ENVIRONMENT "${variables};${arg_ENVIRONMENT}")
endfunction()

if(FRISKET_GL)
  set(software LIBGL_ALWAYS_SOFTWARE=1)
  set(llvmpipe --adapter llvmpipe)
  conformance_driver(gl WINDOWS DEVICE "^gl on llvmpipe.*OpenGL 4" OPTIONS gl ${llvmpipe}
    ENVIRONMENT ${software})
  conformance_driver(gles WINDOWS DEVICE "^gles on llvmpipe.*OpenGL ES 3.[12]" OPTIONS gles ${llvmpipe}
    ENVIRONMENT ${software})
  # Extensions outlive a version override, and would keep the backend from its older ways of doing things.
  set(beyond_gl33 "-GL_ARB_clear_texture -GL_ARB_clip_control -GL_ARB_copy_image -GL_ARB_draw_buffers_blend \
-GL_ARB_internalformat_query -GL_ARB_query_buffer_object -GL_ARB_viewport_array")
  set(beyond_es30 "-GL_ARB_ES3_1_compatibility -GL_EXT_clip_control -GL_EXT_copy_image -GL_EXT_sRGB_write_control \
-GL_OES_draw_buffers_indexed")
  conformance_driver(gl33 DEVICE "^gl on llvmpipe.*OpenGL 3.3" OPTIONS gl ${llvmpipe}
    ENVIRONMENT ${software} MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330
                MESA_EXTENSION_OVERRIDE=${beyond_gl33})
  conformance_driver(gles30 DEVICE "^gles on llvmpipe.*OpenGL ES 3.0" OPTIONS gles ${llvmpipe}
    ENVIRONMENT ${software} MESA_GLES_VERSION_OVERRIDE=3.0 MESA_EXTENSION_OVERRIDE=${beyond_es30})
endif()

if(FRISKET_VULKAN)
  set(lavapipe vulkan --adapter llvmpipe)
  conformance_driver(lavapipe WINDOWS DEVICE "^vulkan on llvmpipe.*stored as D24_S8" OPTIONS ${lavapipe})
  conformance_driver(strict WINDOWS DEVICE "^vulkan on strict GPU.*stored as D32F_S8" OPTIONS vulkan
    ENVIRONMENT VK_ICD_FILENAMES=${FRISKET_STRICT_DRIVER})

  # Chromium carries a second Vulkan driver, and a validation layer that sees more hazards than Debian 12's.
  find_path(FRISKET_CHROMIUM vk_swiftshader_icd.json PATHS /usr/lib/chromium NO_DEFAULT_PATH)
  set(newer_layer)
  if(FRISKET_CHROMIUM AND EXISTS ${FRISKET_CHROMIUM}/libVkLayer_khronos_validation.so)
    configure_file(${checks}/validation_layer.json.in layers/validation_layer.json @ONLY)
    set(newer_layer VK_LAYER_PATH=${CMAKE_CURRENT_BINARY_DIR}/layers)
    conformance_driver(swiftshader WINDOWS DEVICE "^vulkan on SwiftShader" OPTIONS vulkan
      ENVIRONMENT VK_ICD_FILENAMES=${FRISKET_CHROMIUM}/vk_swiftshader_icd.json ${newer_layer})
  elseif(FRISKET_REQUIRE_ALL_DRIVERS)
    message(FATAL_ERROR "SwiftShader and its validation layer were not found: install Debian's chromium package")
  endif()
  conformance_driver(lavapipe_depth_fallback DEVICE "^vulkan on llvmpipe.*stored as D32F_S8"
    OPTIONS ${lavapipe} --force-depth-fallback ENVIRONMENT ${newer_layer})
endif()

if(FRISKET_REQUIRE_ALL_DRIVERS AND NOT (FRISKET_GL AND FRISKET_VULKAN AND TARGET frisket::glfw))
  message(FATAL_ERROR "FRISKET_REQUIRE_ALL_DRIVERS needs the GL and Vulkan backends, and GLFW")
endif()

if(FRISKET_GL OR FRISKET_VULKAN)
  list(APPEND variables FRISKET_SOUND_BACKEND=$<IF:$<BOOL:${FRISKET_GL}>,gl,vulkan>
    FRISKET_HAS_BOTH=$<AND:$<BOOL:${FRISKET_GL}>,$<BOOL:${FRISKET_VULKAN}>>)
  foreach(name faults options)
    add_test(NAME conformance_${name} COMMAND ${FRISKET_PYTHON} -B ${checks}/test_${name}.py)
    set_tests_properties(conformance_${name} PROPERTIES ENVIRONMENT "${variables}")
  endforeach()
endif()
