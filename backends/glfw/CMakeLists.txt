find_package(glfw3 3.3 REQUIRED)

frisket_add_library(glfw glfw.c)
target_link_libraries(frisket_glfw PUBLIC frisket::backends glfw)
if(FRISKET_VULKAN)
  target_include_directories(frisket_glfw SYSTEM PRIVATE ${FRISKET_VULKAN_INCLUDE_DIR})
  target_compile_definitions(frisket_glfw PRIVATE GLFW_INCLUDE_VULKAN)
endif()
