find_package(Qt6 REQUIRED COMPONENTS Svg)
add_peer_bench(files frisket frisket.c frisket::svg frisket::codecs frisket::text frisket::backends)
add_peer_bench(files qt qt.cpp Qt6::Gui Qt6::OpenGL Qt6::Svg)
