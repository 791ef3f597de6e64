# Someone else's project, written in LANGUAGE. It fetches Frisket from URL if there is one, and else finds an install.
cmake_minimum_required(VERSION 3.22)
project(outside ${LANGUAGE})

if(URL)
  include(FetchContent)
  FetchContent_Declare(frisket GIT_REPOSITORY ${URL} GIT_TAG main)
  include(watch.cmake)
  note_settings()
  FetchContent_MakeAvailable(frisket)
  check_settings()
else()
  find_package(frisket 0.1 REQUIRED COMPONENTS backends renderer)
endif()

add_executable(outside main.c)
set_source_files_properties(main.c PROPERTIES LANGUAGE ${LANGUAGE})
target_link_libraries(outside PRIVATE frisket::frisket)
frisket_add_shaders(outside unused unused.comp)
