# frisket_add_shaders(TARGET NAME FILE... [DEFINES A=1 ...] [INCLUDE_DIRECTORIES FOLDER...])
#
# Compiles A.vert and A.frag, or A.glsl, or A.comp at build time. TARGET's sources can then include "NAME.pack.h",
# which holds `static const unsigned char NAME_pack[]`. Call it in the folder that defines TARGET.
#
# Without the compiler, or when cross-compiling, set FRISKET_SHADERC to a frisket-shaderc that runs on the build machine.

cmake_policy(VERSION 3.22)

function(frisket_add_shaders target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "DEFINES;INCLUDE_DIRECTORIES")
  set(tool frisket::shaderc)
  if(FRISKET_SHADERC)
    set(tool ${FRISKET_SHADERC})
  elseif(NOT TARGET ${tool})
    message(FATAL_ERROR "This Frisket was built without its compiler. Pass -DFRISKET_SHADERC=PATH to pack ${name}.")
  endif()

  set(sources)
  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    list(APPEND sources ${source})
  endforeach()
  list(TRANSFORM arg_DEFINES PREPEND -D OUTPUT_VARIABLE options)
  if(EMSCRIPTEN)
    list(APPEND options --language=glsl-es) # A browser runs nothing else, and should not have to download it.
  endif()
  foreach(include IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH include NORMALIZE)
    list(APPEND options -I${include})
  endforeach()

  # The target's own include folders come last, and bring <frisket/filter.glsl>.
  list(APPEND options "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.shaders)
  set(header ${folder}/${name}.pack.h)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${header}
    COMMAND ${tool} "${options}" --name ${name} --depfile ${header}.d -o ${header} ${sources}
    DEPENDS ${tool} ${sources}
    DEPFILE ${header}.d
    COMMENT "Compiling shader pack ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${target} PRIVATE ${header})
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
