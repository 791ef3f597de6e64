target_sources(frisket_backends PRIVATE device.c)
