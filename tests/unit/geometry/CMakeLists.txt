# Some of these call the renderer's internals, which a shared library hides, so all are built from the sources.
file(GLOB geometry_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/renderer/geometry/*.c)

function(frisket_add_geometry_kit name)
  add_library(${name} STATIC kit.c ${geometry_sources})
  target_include_directories(${name} PUBLIC .. ${PROJECT_SOURCE_DIR}/renderer ${PROJECT_SOURCE_DIR}/renderer/include)
  target_link_libraries(${name} PUBLIC frisket::device PkgConfig::CMOCKA m)
  target_compile_options(${name} PRIVATE $<TARGET_PROPERTY:frisket_renderer,COMPILE_OPTIONS> ${ARGN})
endfunction()

frisket_add_geometry_kit(geometry_kit)
foreach(topic coverage coverage_cache measures path_building stroke_coverage)
  frisket_add_test(${topic} SOURCES test_${topic}.c LIBRARIES geometry_kit)
endforeach()

# What a processor without AVX2 runs.
frisket_add_geometry_kit(geometry_kit_baseline -DFSKI_BASELINE_ONLY)
foreach(topic coverage stroke_coverage)
  frisket_add_test(${topic}_baseline SOURCES test_${topic}.c LIBRARIES geometry_kit_baseline)
endforeach()

frisket_give_comma_locale(test_path_building)
