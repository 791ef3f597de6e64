frisket_add_library(device
  src/base.c)
