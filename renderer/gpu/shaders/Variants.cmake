# Packs each variant of quad.glsl that the painter can ask for, and lists them in quad_packs.h.

set(includes "")
set(entries "")

macro(frisket_add_quad_variant shape paint clipped)
  string(TOLOWER "${shape}_${paint}" name)
  if(${clipped})
    string(APPEND name _clipped)
  endif()
  frisket_add_shaders(frisket_renderer ${name} ${CMAKE_CURRENT_LIST_DIR}/quad.glsl
    DEFINES SHAPE=${shape} PAINT=${paint} CLIPPED=${clipped})
  string(APPEND includes "#include \"${name}.pack.h\"\n")
  string(APPEND entries " X(${shape}, ${paint}, ${clipped}, ${name})")
endmacro()

frisket_add_quad_variant(STAMP COLOR 0)
foreach(clipped 0 1)
  frisket_add_quad_variant(ELLIPSE COLOR ${clipped})
  foreach(paint COLOR IMAGE MIPMAPS TILE)
    foreach(shape FLAT ROUND MASK)
      frisket_add_quad_variant(${shape} ${paint} ${clipped})
    endforeach()
    if(NOT paint STREQUAL COLOR)
      frisket_add_quad_variant(BOX ${paint} ${clipped})
    endif()
  endforeach()
endforeach()

file(CONFIGURE OUTPUT frisket_renderer.shaders/quad_packs.h CONTENT "${includes}#define FSKI_QUAD_PACKS(X)${entries}\n")
