frisket_add_library(svg
  write_clips.c write_document.c write_effects.c write_names.c write_nodes.c write_paints.c write_pictures.c
  write_shapes.c write_text.c write_xml.c)
# It includes a few of the renderer's inline helpers, but links only to the public API.
target_include_directories(frisket_svg PRIVATE .. ../text/include)
target_link_libraries(frisket_svg PUBLIC frisket::renderer PRIVATE frisket::codecs m)
