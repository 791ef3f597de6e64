pkg_check_modules(FRISKET_TEXT_DEPS REQUIRED freetype2 harfbuzz>=4 fribidi>=1 fontconfig libunibreak libutf8proc)

frisket_add_library(text src/characters.c src/draw.c src/face.c src/face_glyphs.c src/fallback.c src/font.c
  src/layout.c src/lines.c src/queries.c src/shape.c src/strings.c)
# It includes a few of the renderer's inline helpers, but links only to the public API.
target_include_directories(frisket_text PRIVATE ..)
target_include_directories(frisket_text SYSTEM PRIVATE ${FRISKET_TEXT_DEPS_INCLUDE_DIRS})
target_link_libraries(frisket_text PUBLIC frisket::renderer PRIVATE ${FRISKET_TEXT_DEPS_LDFLAGS} m)
