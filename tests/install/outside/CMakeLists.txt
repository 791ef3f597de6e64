# Someone else's project, which knows only the installed Frisket.
cmake_minimum_required(VERSION 3.22)
project(outside C)

find_package(frisket 0.1 REQUIRED COMPONENTS device backends)

add_executable(outside main.c)
target_link_libraries(outside PRIVATE frisket::frisket)
frisket_add_shaders(outside unused unused.comp)
