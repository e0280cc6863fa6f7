# A part is a folder of sources, with its subfolders, that builds into one static library. That is named after the
# folder: core/model is core_model.
#
#   counterfoil_part(core/rules USES core/model LINKS Qt6::Core)
#
# A part may include the headers of the parts that it USES, and of those that they use. Any other project include
# stops the configure step, which keeps dependencies running one way.
function(counterfoil_part folder)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "USES;LINKS")
  string(REPLACE "/" "_" target ${folder})
  add_library(${target} STATIC)
  _counterfoil_fill(${target} ${folder} "${part_USES}" "${part_LINKS}")
  string(REGEX MATCH "^[a-z]+" top ${folder})
  counterfoil_lint_in(${top} ${target})
endfunction()

# The same for a folder that builds into a program. Those outside tests/ are installed.
function(counterfoil_program target folder)
  cmake_parse_arguments(PARSE_ARGV 2 part "" "" "USES;LINKS")
  add_executable(${target})
  _counterfoil_fill(${target} ${folder} "${part_USES}" "${part_LINKS}")
  if(folder MATCHES "^tests/")
    counterfoil_lint_in(${target} ${target})
  else()
    string(REGEX MATCH "^[a-z]+" top ${folder})
    counterfoil_lint_in(${top} ${target})
    add_dependencies(programs ${target})
    install(TARGETS ${target} COMPONENT ${target})
  endif()
endfunction()

function(_counterfoil_fill target folder uses links)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp ${PROJECT_SOURCE_DIR}/${folder}/*.h)
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PUBLIC ${links})

  set(visible ${folder})
  foreach(used IN LISTS uses)
    string(REPLACE "/" "_" used_target ${used})
    target_link_libraries(${target} PUBLIC ${used_target})
    get_target_property(inherited ${used_target} COUNTERFOIL_VISIBLE)
    list(APPEND visible ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(${target} PROPERTIES COUNTERFOIL_VISIBLE "${visible}" COUNTERFOIL_SOURCES "${sources}")

  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^#include \".*/")
    foreach(include IN LISTS includes)
      string(REGEX REPLACE "^#include \"([^/]+/[^/]+)/.*" "\\1" included ${include})
      if(NOT included IN_LIST visible)
        message(FATAL_ERROR "${source} includes from ${included}, which ${folder} does not use")
      endif()
    endforeach()
    # The compiler would find another library's headers wherever they happen to be installed.
    if(COUNTERFOIL_DESK_ONLY)
      file(STRINGS ${source} foreign REGEX "^#include <.*[./]")
      if(foreign)
        message(FATAL_ERROR "${source} has ${foreign}, but the desk may use only Qt and standard C++")
      endif()
    endif()
  endforeach()
endfunction()

# clang-tidy spends most of its time on Qt's and Boost's headers, once for each unit. So .ci/run gives it a whole
# top-level folder as one, with the flags of all its parts, and each test program as another. They are never built.
function(counterfoil_lint_in unit target)
  # Deferred, since a target may be given more flags after it is declared.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _counterfoil_lint lint_${unit} ${target})")
endfunction()

function(_counterfoil_lint unit target)
  if(NOT TARGET ${unit})
    add_library(${unit} OBJECT EXCLUDE_FROM_ALL)
    set_target_properties(${unit} PROPERTIES AUTOMOC OFF UNITY_BUILD ON)
  endif()
  get_target_property(sources ${target} COUNTERFOIL_SOURCES)
  target_sources(${unit} PRIVATE ${sources})
  target_include_directories(${unit} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/include)
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS LINK_LIBRARIES)
    get_property(values TARGET ${target} PROPERTY ${property})
    set_property(TARGET ${unit} APPEND PROPERTY ${property} ${values})
  endforeach()
endfunction()
