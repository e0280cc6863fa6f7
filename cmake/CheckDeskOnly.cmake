# A test, run with cmake -P: configures the desk by itself in FOLDER, and fails if the project looks for more than Qt.
get_filename_component(source ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
file(REMOVE_RECURSE ${FOLDER})
file(MAKE_DIRECTORY ${FOLDER})
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${CMAKE_COMMAND} -S ${source} -B ${FOLDER} -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER} -DQt6_DIR=${QT}
    -DCOUNTERFOIL_DESK_ONLY=ON --trace-redirect=${FOLDER}/trace
    --trace-source=CMakeLists.txt --trace-source=Parts.cmake)

file(STRINGS ${FOLDER}/trace searches REGEX "\\):  (find_[a-z]+|pkg_[a-z_]+)\\(")
list(TRANSFORM searches REPLACE ".*\\):  ([a-z_]+\\([^ ]+).*" "\\1")
list(REMOVE_DUPLICATES searches)
if(NOT searches STREQUAL "find_package(Qt6")
  message(FATAL_ERROR "The desk must look for Qt alone, but calls: ${searches}")
endif()
