# Stops the build if a subproject changes a setting of its parent's, or takes a target name that the parent might want.

# CMake's own doing: fetching, starting a project, enabling C, and looking for pkg-config.
set(expected "^(_|ARG|FETCHCONTENT_|GIT_|Git_|FIND_PACKAGE_MESSAGE_|PKG_CONFIG_|pkgcfg_|prefix_result$|\
CMAKE_(C_|PROJECT_VERSION|CURRENT_|PARENT_LIST_|MATCH_))")

function(list_settings result)
  get_cmake_property(names VARIABLES)
  list(FILTER names EXCLUDE REGEX "${expected}|frisket|FRISKET|^(result|settings_before)$")
  foreach(name IN LISTS names ITEMS CMAKE_C_STANDARD CMAKE_C_EXTENSIONS CMAKE_C_VISIBILITY_PRESET)
    string(MAKE_C_IDENTIFIER "${${name}}" value)
    list(APPEND settings ${name}=${value})
  endforeach()
  foreach(name COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
    get_directory_property(value ${name})
    list(APPEND settings ${name}=${value})
  endforeach()
  set(${result} ${settings} PARENT_SCOPE)
endfunction()

macro(note_settings)
  list_settings(settings_before)
endmacro()

function(check_targets folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(FILTER targets EXCLUDE REGEX "^frisket")
  if(targets)
    message(SEND_ERROR "Frisket took the target names ${targets}")
  endif()
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(folder IN LISTS folders)
    check_targets(${folder})
  endforeach()
endfunction()

function(check_settings)
  list_settings(changed)
  list(REMOVE_ITEM changed ${settings_before})
  if(changed)
    message(SEND_ERROR "Frisket changed ${changed}")
  endif()
  check_targets(${frisket_SOURCE_DIR})
endfunction()
