# The real backends when memory runs out or the device is lost, and what they ask of their drivers.
add_library(trial STATIC trial.c)
target_include_directories(trial PUBLIC .. ${PROJECT_SOURCE_DIR}/device/common)
target_link_libraries(trial PUBLIC frisket::backends PkgConfig::CMOCKA)
frisket_add_shaders(trial tint ../tint.glsl DEFINES LATE=1 TEXTURED=1)
frisket_set_warnings(trial)

frisket_add_test(host_faults SOURCES test_host_faults.c LIBRARIES trial)

if(FRISKET_VULKAN)
  frisket_add_test(vulkan_faults SOURCES test_vulkan_faults.c LIBRARIES trial strict_driver)
  set_tests_properties(vulkan_faults PROPERTIES ENVIRONMENT VK_ICD_FILENAMES=${FRISKET_STRICT_DRIVER})
endif()

# The linker can wrap only a name that is still to be resolved.
if(FRISKET_GL AND NOT BUILD_SHARED_LIBS)
  pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
  frisket_add_test(gl_faults SOURCES test_gl_faults.c gl_driver.c LIBRARIES trial PkgConfig::EGL)
  target_link_options(test_gl_faults PRIVATE -Wl,--wrap=fski_library_find_proc)
  set_tests_properties(gl_faults PROPERTIES ENVIRONMENT LIBGL_ALWAYS_SOFTWARE=1)
endif()

if(FRISKET_GL AND FRISKET_VULKAN AND FRISKET_GLFW AND NOT BUILD_SHARED_LIBS)
  find_program(XVFB_RUN xvfb-run REQUIRED)
  frisket_add_test(window_faults SOURCES test_window_faults.c LIBRARIES trial strict_driver frisket::glfw
                   LAUNCHER ${XVFB_RUN} --auto-servernum)
  target_link_options(test_window_faults PRIVATE -Wl,--wrap=glfwMakeContextCurrent,--wrap=glfwWindowHint)
  set_tests_properties(window_faults PROPERTIES RESOURCE_LOCK xvfb ENVIRONMENT VK_ICD_FILENAMES=${FRISKET_STRICT_DRIVER})
endif()
