frisket_add_library(device
  src/file.c
  src/shader_pack.c
  src/base.c)
