find_file(FRISKET_VOLK_SOURCE volk.c PATH_SUFFIXES Volk volk REQUIRED)
find_path(FRISKET_VULKAN_INCLUDE_DIR vulkan/vulkan.h REQUIRED)
cmake_path(GET FRISKET_VOLK_SOURCE PARENT_PATH volk_dir)

# Compiled whole, volk.c defines a global for every Vulkan function: two devices would race on them, and they
# would collide with a program's own volk or libvulkan. Only the part that fills a per-device table is taken.
set(marker "/\\* VOLK_GENERATE_LOAD_DEVICE_TABLE \\*/")
file(READ ${FRISKET_VOLK_SOURCE} volk)
string(REGEX MATCH "${marker}.*${marker}" table_loader "${volk}")
if(NOT table_loader)
  message(FATAL_ERROR "${FRISKET_VOLK_SOURCE} has no device table loader")
endif()
file(CONFIGURE OUTPUT volk_device_table.inc CONTENT "@table_loader@\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${FRISKET_VOLK_SOURCE})

target_sources(frisket_backends PRIVATE
  adapter.c backend.c barrier.c bindings.c buffer.c debug.c format.c frames.c loader.c memory.c object.c pass.c
  pipeline.c program.c query.c readback.c result.c sampler.c swap_chain.c target.c texture.c transfer.c)
target_include_directories(frisket_backends SYSTEM PRIVATE
  ${volk_dir} ${FRISKET_VULKAN_INCLUDE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(frisket_backends PRIVATE FSKI_HAS_VULKAN)
