# frisket-conformance is installed with the library, so it needs nothing that only the tests need. checks/ tests it.

set(topics binding blend buffer bundle compressed compute convention depth device differential draw format megastate
  misuse_device misuse_pass misuse_pipeline misuse_resource multisample native order pass program query readback
  sampler stencil target texture vertex zero)
list(TRANSFORM topics REPLACE ".+" "cases/\\0.c")

frisket_add_program(conformance ${topics}
  kit/draw.c kit/image.c kit/mesh.c kit/model.c kit/numbers.c kit/objects.c
  runner/main.c runner/report.c runner/test.c)
target_include_directories(frisket-conformance PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(frisket-conformance PRIVATE frisket::backends m)
include(shaders/Packs.cmake)

# A failure names its file from this folder, wherever the suite was built.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(frisket-conformance PRIVATE -fmacro-prefix-map=${CMAKE_CURRENT_SOURCE_DIR}/=)
endif()

if(TARGET frisket::codecs)
  target_compile_definitions(frisket-conformance PRIVATE CONFORMANCE_PICTURES)
  target_link_libraries(frisket-conformance PRIVATE frisket::codecs)
endif()

if(EMSCRIPTEN)
  target_sources(frisket-conformance PRIVATE cases/browser.c)
  target_link_libraries(frisket-conformance PRIVATE frisket::web)
  # Asyncify lets a case return to the browser between two polls.
  target_link_options(frisket-conformance PRIVATE -sASYNCIFY -sASYNCIFY_STACK_SIZE=65536 -sEXIT_RUNTIME
    -sALLOW_MEMORY_GROWTH -sENVIRONMENT=web)
endif()

if(TARGET frisket::glfw)
  target_sources(frisket-conformance PRIVATE cases/window.c kit/screen.c)
  target_compile_definitions(frisket-conformance PRIVATE CONFORMANCE_WINDOWS)
  target_link_libraries(frisket-conformance PRIVATE frisket::glfw)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)
    target_compile_definitions(frisket-conformance PRIVATE CONFORMANCE_X11)
    target_link_libraries(frisket-conformance PRIVATE PkgConfig::X11)
  endif()
endif()

if(FRISKET_TESTS)
  include(checks/Matrix.cmake)
endif()
