# What is built. A part that is off needs none of its packages.

# The parts that default to this need libraries that a browser build lacks.
set(native ON)
if(EMSCRIPTEN)
  set(native OFF)
endif()

option(FRISKET_GL "Build the gl and gles backends" ON)
option(FRISKET_VULKAN "Build the vulkan backend" ${native})
option(FRISKET_GLFW "Build frisket::glfw, which opens windows" ${native})
option(FRISKET_COMPILER "Build frisket::compiler and frisket-shaderc" ${native})
option(FRISKET_CODECS "Build frisket::codecs" ${native})
option(FRISKET_TEXT "Build frisket::text" ${native})
option(FRISKET_SVG "Build frisket::svg" ${FRISKET_CODECS})
option(FRISKET_EFFECTS "Build frisket::effects, which loads transitions from GLSL" ${FRISKET_COMPILER})

option(FRISKET_SAMPLES "Build the samples that the other options allow" ${PROJECT_IS_TOP_LEVEL})
option(FRISKET_CONFORMANCE "Build frisket-conformance" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND FRISKET_CODECS AND FRISKET_CONFORMANCE AND NOT CMAKE_CROSSCOMPILING)
  set(tests_can_run ON)
endif()
option(FRISKET_TESTS "Build the tests" ${tests_can_run})
option(FRISKET_BENCH "Build the benchmarks, with the tests" OFF)
option(FRISKET_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(FRISKET_WERROR "Treat warnings as errors" OFF)
set(FRISKET_SHADERC "" CACHE FILEPATH "A frisket-shaderc to pack the shaders with, in place of this build's own")

function(frisket_option_needs option needed reason)
  if(${option} AND NOT ${needed})
    message(FATAL_ERROR "${option} needs ${needed}: ${reason}. Pass -D${option}=OFF or -D${needed}=ON.")
  endif()
endfunction()

frisket_option_needs(FRISKET_SVG FRISKET_CODECS "SVG files hold PNG and JPEG pictures")
frisket_option_needs(FRISKET_EFFECTS FRISKET_COMPILER "it compiles GLSL; the built-in transitions need neither")
frisket_option_needs(FRISKET_TESTS FRISKET_CODECS "the tests save pictures")
frisket_option_needs(FRISKET_TESTS FRISKET_CONFORMANCE "the tests run the conformance suite")
frisket_option_needs(FRISKET_BENCH FRISKET_TESTS "the benchmarks are built with the tests")
frisket_option_needs(FRISKET_BENCH FRISKET_TEXT "the benchmarks draw text")

if(FRISKET_SHADERC)
  if(NOT EXISTS "${FRISKET_SHADERC}" OR IS_DIRECTORY "${FRISKET_SHADERC}")
    message(FATAL_ERROR "FRISKET_SHADERC is ${FRISKET_SHADERC}, and there is no such program.")
  endif()
elseif(NOT FRISKET_COMPILER OR (CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR))
  message(FATAL_ERROR "The renderer's shaders are packed while it is built, and this build makes no frisket-shaderc "
    "that runs here. Pass -DFRISKET_SHADERC=PATH, naming one from another build or an install.")
endif()
