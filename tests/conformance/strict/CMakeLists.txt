# A Vulkan driver for tests, which VK_ICD_FILENAMES=${FRISKET_STRICT_DRIVER} chooses.
add_library(strict_driver SHARED adapter.c driver.c faults.c memory.c)
set_target_properties(strict_driver PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)
target_include_directories(strict_driver PUBLIC .)
target_include_directories(strict_driver SYSTEM PUBLIC ${FRISKET_VULKAN_INCLUDE_DIR})
target_link_libraries(strict_driver PRIVATE ${CMAKE_DL_LIBS})
frisket_set_warnings(strict_driver)

set(FRISKET_STRICT_DRIVER ${CMAKE_CURRENT_BINARY_DIR}/strict_driver.json)
set(FRISKET_STRICT_DRIVER ${FRISKET_STRICT_DRIVER} PARENT_SCOPE)
file(GENERATE OUTPUT ${FRISKET_STRICT_DRIVER} CONTENT [[{"file_format_version": "1.0.0",
 "ICD": {"library_path": "$<TARGET_FILE:strict_driver>", "api_version": "1.1.0"}}
]])
