frisket_add_library(web web.c)
target_link_libraries(frisket_web PUBLIC frisket::backends)
