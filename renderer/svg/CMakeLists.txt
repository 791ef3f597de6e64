frisket_add_library(svg
  write_clips.c write_document.c write_effects.c write_names.c write_nodes.c write_paints.c write_pictures.c
  write_shapes.c write_text.c write_xml.c)
# It includes a few of the renderer's inline helpers, but links only to the public API.
target_include_directories(frisket_svg PRIVATE .. ../text/include)
target_link_libraries(frisket_svg PUBLIC frisket::renderer PRIVATE frisket::codecs m)

pkg_check_modules(FRISKET_SVG_DEPS REQUIRED expat>=2.4 zlib)
target_include_directories(frisket_svg SYSTEM PRIVATE ${FRISKET_SVG_DEPS_INCLUDE_DIRS})
target_link_libraries(frisket_svg PRIVATE ${FRISKET_SVG_DEPS_LDFLAGS})
target_sources(frisket_svg PRIVATE
  read/read.c read/loader.c read/limits.c read/map.c read/sources.c read/document.c read/xml_memory.c
  read/system_${frisket_system}.c
  read/scan.c read/lengths.c read/colors.c read/transforms.c
  read/css.c read/selectors.c read/cascade.c read/properties.c read/style.c read/conditions.c read/references.c
  read/item.c read/build.c read/viewports.c read/shapes.c read/vertices.c read/markers.c read/images.c
  read/paints.c read/templates.c read/gradients.c read/patterns.c read/clips.c read/clip_shapes.c read/filters.c)
if(FRISKET_TEXT)
  target_sources(frisket_svg PRIVATE read/text.c read/text_runs.c)
  target_link_libraries(frisket_svg PRIVATE frisket::text)
else()
  target_sources(frisket_svg PRIVATE read/no_text.c)
endif()
