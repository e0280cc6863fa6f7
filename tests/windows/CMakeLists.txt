# The journeys that `./run wine` takes through the installed desk. For Linux they are only compiled and linted.
set(CMAKE_AUTOMOC ON)
find_package(Qt6 REQUIRED COMPONENTS Test)
add_library(tests_windows OBJECT installed_test.cpp)
target_compile_options(tests_windows PUBLIC -O0)
target_link_libraries(tests_windows PUBLIC gui_screens Qt6::Test)

if(WIN32)
  add_executable(windows-tests EXCLUDE_FROM_ALL ../desk/hands.cpp ../runner/main.cpp ../support/authenticator.cpp)
  target_link_libraries(windows-tests PRIVATE tests_windows)
else()
  set_target_properties(tests_windows PROPERTIES COUNTERFOIL_SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.cpp)
  counterfoil_lint_in(windows tests_windows)
endif()
