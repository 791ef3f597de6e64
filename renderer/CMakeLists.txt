frisket_add_library(renderer
  canvas/stroke.c
  canvas/offscreen.c
  clip/chains.c clip/stack.c clip/stencil.c clip/unions.c
  gpu/draw_list.c gpu/order.c gpu/pages.c gpu/painter.c gpu/programs.c gpu/pyramid.c gpu/stamps.c gpu/submitter.c
  gpu/surface.c gpu/draw.c gpu/filters.c gpu/pool.c gpu/ramps.c gpu/source.c gpu/uploads.c
  gpu/blur.c gpu/filter_step.c gpu/operators.c gpu/paint_analytic.c gpu/paint_coverage.c
  canvas/glyph_masks.c canvas/glyph_pictures.c canvas/glyphs.c
  canvas/canvas.c canvas/clipping.c canvas/draw_image.c canvas/fill.c canvas/image.c canvas/state.c
  canvas/sheets.c canvas/bars.c canvas/compose.c canvas/groups.c canvas/guests.c canvas/ink.c canvas/kept_layers.c canvas/layer.c)
target_sources(frisket_renderer PRIVATE canvas/backup.c canvas/life.c scene/memory.c)
target_include_directories(frisket_renderer PRIVATE .)
# The scene knows the text library's types, but links nothing of it.
target_include_directories(frisket_renderer PRIVATE text/include)
target_sources(frisket_renderer PRIVATE
  scene/bounds.c scene/children.c scene/draw.c scene/effects.c scene/extent.c scene/fold.c scene/image.c scene/index.c
  scene/links.c scene/node.c scene/paint.c scene/pick.c scene/render.c scene/scene.c scene/shape.c scene/sort.c
  scene/style.c scene/text.c scene/tiles.c scene/transform.c scene/update.c)
target_link_libraries(frisket_renderer PUBLIC frisket::device PRIVATE m)
include(geometry/Geometry.cmake)
frisket_add_geometry(frisket_renderer)

if(EMSCRIPTEN)
  option(FRISKET_WASM_SIMD "Use WebAssembly SIMD, which Safari has from 16.4" ON)
  target_compile_options(frisket_renderer PRIVATE $<$<BOOL:${FRISKET_WASM_SIMD}>:-msimd128>)
endif()

include(gpu/shaders/Variants.cmake)
include(effects/Effects.cmake)
