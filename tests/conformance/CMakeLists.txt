set(topics binding blend buffer bundle compressed compute convention depth device differential draw format megastate
  multisample order pass program query readback sampler stencil target texture vertex)
list(TRANSFORM topics REPLACE ".+" "cases/\\0.c")

frisket_add_program(conformance ${topics}
  kit/draw.c kit/image.c kit/mesh.c kit/model.c kit/numbers.c kit/objects.c
  runner/main.c runner/report.c runner/test.c)
target_include_directories(frisket-conformance PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(frisket-conformance PRIVATE frisket::backends frisket::codecs m)

include(shaders/Packs.cmake)
