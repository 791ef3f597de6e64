# Transitions are part of the renderer, built-in effects included. frisket::effects adds loading them from GLSL.

target_sources(frisket_renderer PRIVATE effects/built_in.c effects/draw.c effects/fit.c effects/objects.c effects/parser.c
  effects/tokens.c effects/transition.c effects/translate.c effects/values.c effects/wipe.c)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/frisket_renderer.shaders)

function(frisket_read_glsl name variable)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS effects/${name}.glsl)
  file(READ effects/${name}.glsl text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(frisket_c_string text variable)
  string(REPLACE "\n" "\\n" text "${text}")
  set(${variable} "\"${text}\"" PARENT_SCOPE)
endfunction()

frisket_read_glsl(host host)
string(REGEX REPLACE " *//[^\n]*" "" host "${host}")
string(REGEX MATCH "(.*)EFFECT\n*(.*)" host "${host}")
set(host_before "${CMAKE_MATCH_1}")
set(host_after "${CMAKE_MATCH_2}")
frisket_c_string("${host_before}" before)
frisket_c_string("${host_after}" after)
file(CONFIGURE OUTPUT ${generated}/effect_host.h CONTENT
  "static const char HOST_BEFORE[] = @before@;\nstatic const char HOST_AFTER[] = @after@;\n" @ONLY)

# The build machine may have nothing of Frisket but frisket-shaderc, so this stands in for translate.c.
# It takes only what built_in/ has: `uniform TYPE NAME; // = DEFAULT`, with no texture or matrix.
set(effects fade wipe circle bounce push ripple blinds zoom)
set(includes "")
set(entries "")
foreach(effect IN LISTS effects)
  frisket_read_glsl(built_in/${effect} text)
  set(declarations "")
  set(slot 0)
  while(text MATCHES "uniform ([a-z0-9]+) ([a-z]+); // = [^;\n]+")
    string(APPEND declarations "${CMAKE_MATCH_0}\n")
    string(REPLACE "${CMAKE_MATCH_0}" "${CMAKE_MATCH_1} ${CMAKE_MATCH_2} = ${CMAKE_MATCH_1}(fsk_values[${slot}]); //"
      text "${text}")
    math(EXPR slot "${slot} + 1")
  endwhile()
  file(CONFIGURE OUTPUT ${generated}/${effect}.glsl CONTENT "@host_before@@text@@host_after@" @ONLY)
  frisket_add_shaders(frisket_renderer ${effect}_effect ${generated}/${effect}.glsl)

  string(REGEX REPLACE "get(From|To)Color\\(uv\\)" "" other_reads "${text}")
  set(aligned 0)
  if(NOT other_reads MATCHES "get(From|To)Color")
    frisket_add_shaders(frisket_renderer ${effect}_aligned ${generated}/${effect}.glsl DEFINES FSK_ALIGNED)
    string(APPEND includes "#include \"${effect}_aligned.pack.h\"\n")
    set(aligned "${effect}_aligned_pack, sizeof ${effect}_aligned_pack")
  endif()
  frisket_c_string("${declarations}vec4 transition(vec2 uv);" declarations)
  string(APPEND includes "#include \"${effect}_effect.pack.h\"\n")
  string(APPEND entries
    " {\"${effect}\", ${declarations}, {${effect}_effect_pack, sizeof ${effect}_effect_pack}, {${aligned}}},")
endforeach()
list(JOIN effects ", " names)
file(CONFIGURE OUTPUT ${generated}/built_in_effects.h CONTENT
  "@includes@#define FSKI_BUILT_IN_NAMES \"@names@\"\n#define FSKI_BUILT_IN_EFFECTS@entries@\n" @ONLY)

if(FRISKET_EFFECTS)
  add_subdirectory(effects)
endif()
