frisket_add_library(device
  src/base.c src/file.c src/format.c src/megastate.c src/set.c src/shader_pack.c src/system_${frisket_system}.c
  src/device.c src/errors.c src/handles.c src/selection.c
  src/buffer.c src/texture.c src/texture_transfer.c src/zeroing.c
  src/sampler.c src/render_target.c src/swap_chain.c
  src/program.c src/binding_layout.c src/bindings.c src/input_layout.c
  src/pipeline.c src/pipeline_cache.c src/stored_cache.c
  src/recorder.c src/pass.c src/pass_state.c src/encoder.c src/draw.c src/bundle.c src/debug_group.c
  src/query.c src/readback.c)
