frisket_add_library(svg
  write_file.c)
# It includes a few of the renderer's inline helpers, but links only to the public API.
target_include_directories(frisket_svg PRIVATE ..)
target_link_libraries(frisket_svg PUBLIC frisket::renderer PRIVATE frisket::codecs m)
