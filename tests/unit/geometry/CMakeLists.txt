# Some of these call the renderer's internals, which a shared library hides, so all are built from the sources.
add_library(geometry_kit STATIC kit.c plain_kernels.c)
frisket_add_geometry(geometry_kit)
frisket_set_warnings(geometry_kit)
target_include_directories(geometry_kit PUBLIC .. ${PROJECT_SOURCE_DIR}/renderer ${PROJECT_SOURCE_DIR}/renderer/include)
target_link_libraries(geometry_kit PUBLIC frisket::device PkgConfig::CMOCKA m)

foreach(topic coverage coverage_cache kernels measures path_building stroke_coverage)
  frisket_add_test(${topic} SOURCES test_${topic}.c LIBRARIES geometry_kit)
endforeach()

frisket_add_test(clip_chains LIBRARIES geometry_kit
  SOURCES test_clip_chains.c ${PROJECT_SOURCE_DIR}/renderer/clip/chains.c ${PROJECT_SOURCE_DIR}/renderer/clip/stack.c)

frisket_give_comma_locale(test_path_building)
