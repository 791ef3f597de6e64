pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

if(FRISKET_BENCH)
  add_subdirectory(bench)
endif()
add_subdirectory(programs)
add_subdirectory(unit)
