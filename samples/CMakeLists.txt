# The program frisket-NAME, from the C files in NAME/. Each .glsl or .comp file there becomes "ITS_NAME.pack.h".
function(frisket_add_sample name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES")
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
  file(GLOB shaders CONFIGURE_DEPENDS ${name}/*.glsl ${name}/*.comp)
  frisket_add_program(${name} ${sources})
  target_link_libraries(frisket-${name} PRIVATE frisket_sample ${arg_LIBRARIES})
  foreach(shader IN LISTS shaders)
    cmake_path(GET shader STEM pack)
    frisket_add_shaders(frisket-${name} ${pack} ${shader} INCLUDE_DIRECTORIES common)
  endforeach()
endfunction()

if(EMSCRIPTEN)
  include(web/Site.cmake)
  return()
endif()

frisket_add_program(info info/info.c)
target_link_libraries(frisket-info PRIVATE frisket::backends)

if(NOT TARGET frisket::glfw OR NOT TARGET frisket::codecs)
  message(STATUS "Leaving out the samples, which need frisket::glfw and frisket::codecs")
  return()
endif()

pkg_check_modules(SAMPLE_GLFW REQUIRED IMPORTED_TARGET glfw3)
pkg_check_modules(CGLM REQUIRED cglm)

add_library(frisket_sample STATIC common/options.c common/output.c common/runner.c common/desktop.c)
target_include_directories(frisket_sample PUBLIC common)
target_include_directories(frisket_sample SYSTEM PUBLIC ${CGLM_INCLUDE_DIRS}) # Its inline half is all that is used.
target_link_libraries(frisket_sample PUBLIC frisket::backends frisket::glfw frisket::codecs PkgConfig::SAMPLE_GLFW m)
frisket_set_warnings(frisket_sample)

frisket_add_sample(clip LIBRARIES frisket::renderer)
frisket_add_sample(panorama LIBRARIES frisket::renderer)
frisket_add_sample(transition LIBRARIES frisket::renderer)
frisket_add_sample(triangle)
frisket_add_sample(texture)
frisket_add_sample(stencil)
frisket_add_sample(cube)
frisket_add_sample(offscreen)
frisket_add_sample(compute)
if(FRISKET_TEXT)
  frisket_add_sample(text LIBRARIES frisket::text)
endif()

if(TARGET frisket::text)
  add_library(frisket_sample_page STATIC common/page.c)
  target_link_libraries(frisket_sample_page PUBLIC frisket_sample frisket::text)
  frisket_set_warnings(frisket_sample_page)
  foreach(name shapes layers dashboard)
    frisket_add_sample(${name} LIBRARIES frisket_sample_page)
  endforeach()
  if(FRISKET_SVG)
    frisket_add_sample(scene LIBRARIES frisket_sample_page frisket::svg)
  endif()
endif()

if(FRISKET_SVG)
  frisket_add_sample(svg LIBRARIES frisket::svg $<TARGET_NAME_IF_EXISTS:frisket::text>)
  target_compile_definitions(frisket-svg PRIVATE $<$<BOOL:${FRISKET_TEXT}>:WITH_TEXT>)
endif()

if(TARGET frisket::effects AND UNIX)
  find_package(Threads REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS transition/desktop/*.c)
  target_sources(frisket-transition PRIVATE ${sources})
  target_compile_definitions(frisket-transition PRIVATE WITH_DESKTOP _XOPEN_SOURCE=700)
  target_link_libraries(frisket-transition PRIVATE frisket::effects Threads::Threads)
endif()

# Like any GL program, embed has a loader of its own.
if(FRISKET_GL)
  set(glad ${CMAKE_CURRENT_BINARY_DIR}/embed_glad)
  add_custom_command(
    OUTPUT ${glad}/src/gl.c ${glad}/src/egl.c
    COMMAND ${FRISKET_GLAD} --quiet --reproducible --merge --api gl:core=3.3,gles2=3.0,egl=1.5
            --extensions EGL_EXT_device_base,EGL_EXT_platform_base,EGL_EXT_platform_device --out-path ${glad} c --loader
    VERBATIM)
  add_library(embed_glad STATIC ${glad}/src/gl.c ${glad}/src/egl.c)
  target_include_directories(embed_glad SYSTEM PUBLIC ${glad}/include)
  target_link_libraries(embed_glad PRIVATE ${CMAKE_DL_LIBS})
  frisket_add_sample(embed LIBRARIES embed_glad)
endif()
