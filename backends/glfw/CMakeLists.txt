pkg_check_modules(FRISKET_GLFW3 REQUIRED glfw3>=3.3)

frisket_add_library(glfw glfw.c)
target_link_libraries(frisket_glfw PUBLIC frisket::backends ${FRISKET_GLFW3_LDFLAGS})
target_include_directories(frisket_glfw SYSTEM PUBLIC ${FRISKET_GLFW3_INCLUDE_DIRS})
if(FRISKET_VULKAN)
  target_include_directories(frisket_glfw SYSTEM PRIVATE ${FRISKET_VULKAN_INCLUDE_DIR})
  target_compile_definitions(frisket_glfw PRIVATE GLFW_INCLUDE_VULKAN)
endif()
