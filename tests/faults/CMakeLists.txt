# Memory that runs out, devices that are lost, threads, and memory that has to come back. docs/faults.md has the rules.
add_library(watcher STATIC watcher.c)
target_include_directories(watcher PUBLIC . ../unit)
target_link_libraries(watcher PUBLIC frisket::backends PkgConfig::CMOCKA)

add_library(heap OBJECT heap.c)
if(CMAKE_C_FLAGS MATCHES "-fsanitize=[^ ]*(address|thread)")
  target_compile_definitions(heap PRIVATE HEAP_IS_SANITIZED)
endif()

add_library(showcase STATIC showcase.c)
target_compile_definitions(showcase PRIVATE SHOWCASE_DOCUMENT="${CMAKE_CURRENT_SOURCE_DIR}/showcase.svg")
target_link_libraries(showcase PUBLIC watcher frisket::svg frisket::text frisket::codecs m)
foreach(library watcher heap showcase)
  frisket_set_warnings(${library})
endforeach()

function(frisket_add_fault_program name)
  add_executable(faults_${name} test_${name}.c)
  set_target_properties(faults_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(faults_${name} PRIVATE ${ARGN})
  frisket_set_warnings(faults_${name})
endfunction()

set(fonts FONTCONFIG_FILE=${CMAKE_CURRENT_SOURCE_DIR}/fonts.conf)

# Runs test_NAME.c as faults-NAME-BACKEND, for those of the backends that were built.
function(frisket_add_fault_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "BACKENDS;LIBRARIES")
  frisket_add_fault_program(${name} showcase ${arg_LIBRARIES})
  foreach(backend IN LISTS arg_BACKENDS)
    string(TOUPPER FRISKET_${backend} option)
    if(backend STREQUAL null OR ${option})
      add_test(NAME faults-${name}-${backend} COMMAND faults_${name})
      set_tests_properties(faults-${name}-${backend} PROPERTIES
        ENVIRONMENT "FRISKET_BACKEND=${backend};${fonts}")
    endif()
  endforeach()
endfunction()

frisket_add_fault_test(failures BACKENDS null gl vulkan)
frisket_add_fault_test(moving BACKENDS gl vulkan)
frisket_add_fault_test(spikes BACKENDS null LIBRARIES heap)
frisket_add_fault_test(long_run BACKENDS gl vulkan LIBRARIES heap)

find_package(Threads REQUIRED)
frisket_add_fault_test(threads BACKENDS gl vulkan LIBRARIES Threads::Threads)
target_compile_definitions(faults_threads PRIVATE _POSIX_C_SOURCE=200809L)
if(CMAKE_C_FLAGS MATCHES "-fsanitize=thread")
  foreach(backend gl vulkan)
    add_test(NAME faults-threads-planted-race-${backend} COMMAND faults_threads --race)
    set_tests_properties(faults-threads-planted-race-${backend} PROPERTIES
      ENVIRONMENT "FRISKET_BACKEND=${backend};${fonts}" PASS_REGULAR_EXPRESSION "data race.*fsk_scene_set_camera")
  endforeach()
endif()

add_library(budgeted_scenes OBJECT ../bench/adapter_frisket.c ../bench/scenes.c)
target_include_directories(budgeted_scenes PUBLIC ../bench)
target_link_libraries(budgeted_scenes PUBLIC frisket::text frisket::backends m)
frisket_add_fault_program(scene_budgets budgeted_scenes watcher heap)
foreach(scene shapes sprites paths strokes text clip-avatars clip-paths clip-nested dashboard)
  add_test(NAME faults-budget-${scene} COMMAND faults_scene_budgets ${scene})
endforeach()
