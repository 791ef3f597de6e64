add_peer_bench(features frisket frisket.c frisket::renderer frisket::backends)
frisket_add_shaders(bench_features_frisket cover cover.glsl)
add_peer_bench(features qt qt.cpp Qt6::Gui Qt6::OpenGL)
