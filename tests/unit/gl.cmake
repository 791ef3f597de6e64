# The GL backends where they meet other GL code. These tests make contexts of their own.
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
find_package(Threads REQUIRED)

add_library(gl_kit STATIC gl_kit.c)
target_link_libraries(gl_kit PUBLIC frisket::backends frisket_glad PkgConfig::CMOCKA PRIVATE PkgConfig::EGL)
frisket_add_shaders(gl_kit gl_quad gl_quad.glsl)
frisket_set_warnings(gl_kit)

frisket_add_test(gl_adoption SOURCES test_gl_adoption.c LIBRARIES gl_kit)
frisket_add_shaders(test_gl_adoption gl_fill gl_fill.comp)
frisket_add_test(gl_contexts SOURCES test_gl_contexts.c LIBRARIES gl_kit Threads::Threads)

if(FRISKET_GLFW)
  pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)
  find_program(XVFB_RUN xvfb-run REQUIRED)
  frisket_add_test(glfw_windows SOURCES test_glfw_windows.c LIBRARIES gl_kit frisket::glfw PkgConfig::X11
                   LAUNCHER ${XVFB_RUN} --auto-servernum)
  set_tests_properties(glfw_windows PROPERTIES RESOURCE_LOCK xvfb)
endif()
