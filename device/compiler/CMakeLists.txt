# Static shaderc and glslang are C++, but their pkg-config files leave the runtime out.
pkg_check_modules(FRISKET_SPIRV_CROSS REQUIRED spirv-cross-c-shared)
pkg_check_modules(FRISKET_GLSLANG REQUIRED spirv glslang SPIRV-Tools)
pkg_check_modules(FRISKET_SHADERC REQUIRED shaderc)

# Debian 12's shared shaderc has unresolved symbols.
include(CheckCSourceCompiles)
set(CMAKE_REQUIRED_INCLUDES ${FRISKET_SHADERC_INCLUDE_DIRS})
set(CMAKE_REQUIRED_LIBRARIES ${FRISKET_SHADERC_LINK_LIBRARIES})
check_c_source_compiles("#include <shaderc/shaderc.h>
  int main(void) { return !shaderc_compiler_initialize(); }" FRISKET_SHARED_SHADERC_LINKS)
if(NOT FRISKET_SHARED_SHADERC_LINKS)
  pkg_check_modules(FRISKET_SHADERC_COMBINED REQUIRED shaderc_combined)
  set(FRISKET_SHADERC_LDFLAGS ${FRISKET_SHADERC_COMBINED_LDFLAGS})
endif()

frisket_add_library(compiler
  src/compiler.c src/glsl.c src/interface.c src/job.c src/module.c src/pack_writer.c src/resources.c src/source.c
  src/spirv.c src/text.c)
target_include_directories(frisket_compiler PRIVATE ../src)
target_include_directories(frisket_compiler SYSTEM PRIVATE
  ${FRISKET_SHADERC_INCLUDE_DIRS} ${FRISKET_GLSLANG_INCLUDE_DIRS} ${FRISKET_SPIRV_CROSS_INCLUDE_DIRS})
target_link_libraries(frisket_compiler PUBLIC frisket::device
  PRIVATE ${FRISKET_SHADERC_LDFLAGS} -lglslang-default-resource-limits ${FRISKET_GLSLANG_LDFLAGS}
          ${FRISKET_SPIRV_CROSS_LDFLAGS} -lstdc++ -lm)

frisket_add_program(shaderc tool/shaderc.c src/text.c)
target_include_directories(frisket-shaderc PRIVATE src ../src)
target_link_libraries(frisket-shaderc PRIVATE frisket::compiler)
add_executable(frisket::shaderc ALIAS frisket-shaderc)
set_target_properties(frisket-shaderc PROPERTIES EXPORT_NAME shaderc)
