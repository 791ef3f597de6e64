# Compiles this folder into a target, with the options that its kernels rely on.
function(frisket_add_geometry target)
  set(sources arcs.c blurrer.c cache.c coverage.c crossing.c cubic.c edges.c field.c matrix.c measure.c nib.c outliner.c path.c
    pen.c polygon.c rasterizer.c rounded.c run_writer.c stroker.c svg_data.c tracer.c kernels/avx2.c kernels/baseline.c)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
  target_sources(${target} PRIVATE ${sources})

  # Nothing reads errno or floating-point flags, and without them square roots and comparisons vectorise.
  # With no fused multiply-add, every processor rounds alike.
  target_compile_options(${target} PRIVATE -fno-math-errno -fno-trapping-math -ffp-contract=off)
endfunction()
