pkg_check_modules(FRISKET_CODECS_DEPS REQUIRED libpng libjpeg libdeflate libexif)

frisket_add_library(codecs src/decoder.c src/jpeg_reader.c src/orientation.c src/png_pixels.c src/png_reader.c
  src/png_writer.c)
target_include_directories(frisket_codecs SYSTEM PRIVATE ${FRISKET_CODECS_DEPS_INCLUDE_DIRS})
target_link_libraries(frisket_codecs PUBLIC frisket::device PRIVATE ${FRISKET_CODECS_DEPS_LDFLAGS})
