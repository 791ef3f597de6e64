frisket_add_library(effects load.c)
target_link_libraries(frisket_effects PUBLIC frisket::renderer frisket::compiler)
