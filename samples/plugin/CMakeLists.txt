# A plug-in is a project of its own:
#
#   cmake -S samples/plugin -B trace -DCMAKE_PREFIX_PATH=WHERE_FRISKET_IS_INSTALLED && cmake --build trace

cmake_minimum_required(VERSION 3.22)
project(frisket_trace LANGUAGES C)

# It takes Frisket's headers and links none of its libraries.
find_path(FRISKET_INCLUDE_DIR frisket/backend.h REQUIRED)

add_library(trace MODULE trace.c)
target_include_directories(trace PRIVATE ${FRISKET_INCLUDE_DIR})
set_target_properties(trace PROPERTIES PREFIX "" C_STANDARD 11 C_VISIBILITY_PRESET hidden DEFINE_SYMBOL FSK_BUILDING_DLL)
