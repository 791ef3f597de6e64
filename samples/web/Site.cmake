# The samples that run in a browser, and their pages: a static site, in site/ of the build folder.

set(site ${PROJECT_BINARY_DIR}/site)
foreach(file index.html sample.html style.css input.js orientation.js pictures.js player.js)
  configure_file(web/${file} ${site}/${file} COPYONLY)
endforeach()

# cglm's headers suit any target. They are linked to, since the rest of their folder is for the build machine.
find_path(FRISKET_CGLM_INCLUDE_DIR cglm/cglm.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
file(CREATE_LINK ${FRISKET_CGLM_INCLUDE_DIR}/cglm ${CMAKE_CURRENT_BINARY_DIR}/include/cglm SYMBOLIC)

add_library(frisket_sample STATIC common/options.c common/output.c common/runner.c common/browser.c)
target_include_directories(frisket_sample PUBLIC common ../renderer/codecs/include) # For fsk_bitmap alone.
target_include_directories(frisket_sample SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(frisket_sample PUBLIC frisket::web)
target_link_options(frisket_sample INTERFACE -sMODULARIZE -sEXPORT_NAME=createSample -sENVIRONMENT=web
  -sMIN_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0)
frisket_set_warnings(frisket_sample)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${site})
frisket_add_sample(triangle)
frisket_add_sample(clip LIBRARIES frisket::renderer)
frisket_add_sample(transition LIBRARIES frisket::renderer)
frisket_add_sample(panorama LIBRARIES frisket::renderer)
add_custom_target(site DEPENDS frisket-triangle frisket-clip frisket-transition frisket-panorama)
