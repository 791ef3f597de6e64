find_program(FRISKET_GLAD glad REQUIRED DOC "The generator of glad 2")

set(extensions
  GL_ARB_ES3_compatibility GL_ARB_clear_texture GL_ARB_clip_control GL_ARB_compressed_texture_pixel_storage
  GL_ARB_copy_image GL_ARB_draw_buffers_blend GL_ARB_get_program_binary GL_ARB_internalformat_query
  GL_ARB_invalidate_subdata GL_ARB_query_buffer_object GL_ARB_texture_compression_bptc GL_ARB_texture_storage
  GL_ARB_viewport_array GL_EXT_clip_control GL_EXT_clip_cull_distance GL_EXT_color_buffer_float
  GL_EXT_color_buffer_half_float GL_EXT_depth_clamp GL_EXT_disjoint_timer_query GL_EXT_float_blend GL_EXT_copy_image
  GL_EXT_sRGB_write_control GL_EXT_texture_compression_bptc GL_EXT_texture_compression_rgtc
  GL_EXT_texture_compression_s3tc GL_EXT_texture_compression_s3tc_srgb GL_EXT_texture_filter_anisotropic
  GL_EXT_texture_norm16 GL_EXT_texture_sRGB GL_KHR_debug GL_OES_draw_buffers_indexed GL_OES_texture_float_linear
  GL_ARB_robustness GL_EXT_robustness GL_KHR_robustness EGL_EXT_create_context_robustness
  EGL_EXT_device_base EGL_EXT_platform_base EGL_EXT_platform_device EGL_KHR_context_flush_control
  EGL_KHR_create_context EGL_MESA_platform_surfaceless)
list(JOIN extensions "," extensions)

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h ${glad}/include/glad/egl.h
  COMMAND ${FRISKET_GLAD} --quiet --reproducible --merge --api gl:core=4.6,gles2=3.2,egl=1.5
          --extensions ${extensions} --out-path ${glad} c --mx
  COMMENT "Generating the GL loader"
  VERBATIM)

# Of EGL only the header is used: glad would keep its entry points in globals.
add_library(frisket_glad OBJECT ${glad}/src/gl.c)
target_include_directories(frisket_glad SYSTEM PUBLIC ${glad}/include)
# A program may have a glad of its own.
foreach(name LoadGLContext LoadGLContextUserPtr LoadGLES2Context LoadGLES2ContextUserPtr)
  target_compile_definitions(frisket_glad PUBLIC glad${name}=fski_glad${name})
endforeach()

add_library(frisket_gl OBJECT
  adapter.c backend.c backlog.c bindings.c buffer.c caller_state.c context.c debug.c format.c loader.c pass.c
  pipeline.c program.c query.c readback.c sampler.c scratch.c swap_chain.c target.c texture.c transfer.c)
if(EMSCRIPTEN)
  target_sources(frisket_gl PRIVATE webgl.c webgl_headless.c)
  target_link_libraries(frisket_backends PRIVATE -sMAX_WEBGL_VERSION=2)
else()
  target_sources(frisket_gl PRIVATE egl.c)
endif()
target_include_directories(frisket_gl PRIVATE ../src ${PROJECT_SOURCE_DIR}/device/common)
target_link_libraries(frisket_gl PRIVATE frisket::device frisket_glad)
frisket_set_warnings(frisket_gl)

target_sources(frisket_backends PRIVATE $<TARGET_OBJECTS:frisket_gl> $<TARGET_OBJECTS:frisket_glad>)
target_compile_definitions(frisket_backends PRIVATE FSKI_HAS_GL)
