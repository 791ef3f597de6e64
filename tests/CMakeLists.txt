pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

if(FRISKET_TEXT)
  add_subdirectory(bench)
endif()
add_subdirectory(fuzz)
add_subdirectory(programs)
add_subdirectory(sanitize)
add_subdirectory(unit)

add_test(NAME check_includes COMMAND ${FRISKET_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/layers/test_check_includes.py)
if(FRISKET_INSTALL)
  add_test(NAME install COMMAND ${FRISKET_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/install/test_install.py)
  # Every `cmake --install` writes the build's one manifest.
  set_tests_properties(install PROPERTIES ENVIRONMENT FRISKET_BUILD=${PROJECT_BINARY_DIR} RESOURCE_LOCK install)
endif()
add_subdirectory(conformance)
add_subdirectory(pictures)
