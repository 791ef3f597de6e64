# The Vulkan backend, beyond what the conformance suite can see.

frisket_add_test(vulkan_passes SOURCES test_vulkan_passes.c LIBRARIES frisket::backends)
frisket_add_shaders(test_vulkan_passes early tint.glsl DEFINES LATE=0 TEXTURED=1)
frisket_add_shaders(test_vulkan_passes late tint.glsl DEFINES LATE=1 TEXTURED=1)
frisket_add_shaders(test_vulkan_passes untextured tint.glsl DEFINES LATE=1 TEXTURED=0)

# These link libvulkan, as a Vulkan program would.
pkg_check_modules(VULKAN REQUIRED IMPORTED_TARGET vulkan)
foreach(name vulkan_adoption vulkan_economy vulkan_validation)
  frisket_add_test(${name} SOURCES test_${name}.c vulkan_caller.c LIBRARIES frisket::backends PkgConfig::VULKAN)
endforeach()
frisket_add_shaders(test_vulkan_adoption invert invert.glsl)
