frisket_add_library(backends
  src/builtin.c src/library.c src/plugin.c src/select.c)
target_include_directories(frisket_backends PRIVATE src ../device/common)
target_link_libraries(frisket_backends PUBLIC frisket::device PRIVATE ${CMAKE_DL_LIBS})

# Each backend's folder adds its files to frisket_backends, and defines the FSKI_HAS_ macro that src/builtin.c tests.
add_subdirectory(null)
if(FRISKET_VULKAN)
  add_subdirectory(vulkan)
endif()
if(FRISKET_GL)
  add_subdirectory(gl)
endif()
if(FRISKET_GLFW)
  add_subdirectory(glfw)
endif()
if(EMSCRIPTEN AND FRISKET_GL)
  add_subdirectory(web)
endif()
