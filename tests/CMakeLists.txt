set(CMAKE_AUTOMOC ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# One program per folder; each NAME_test.cpp in it is a suite that CTest runs on its own.
function(counterfoil_suites folder)
  counterfoil_program(${folder}-tests tests/${folder} ${ARGN})
  # Tests spend their time in the programs that they drive, so optimising them would only slow the build.
  target_compile_options(${folder}-tests PRIVATE -O0)
  file(GLOB suites RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${folder}/*_test.cpp)
  list(TRANSFORM suites REPLACE "_test.cpp$" "")
  foreach(suite IN LISTS suites)
    add_test(NAME ${folder}/${suite} COMMAND ${folder}-tests ${suite})
    set_tests_properties(${folder}/${suite} PROPERTIES TIMEOUT 600)
  endforeach()
endfunction()

counterfoil_part(tests/runner LINKS Qt6::Network Qt6::Test Qt6::Widgets)

find_package(yaml-cpp REQUIRED)
counterfoil_part(tests/support USES server/home LINKS Qt6::Network yaml-cpp)
target_compile_options(tests_support PRIVATE -O0)
target_compile_definitions(tests_support
  PUBLIC $<$<STREQUAL:${COUNTERFOIL_SANITIZE},thread>:COUNTERFOIL_THREAD_SANITIZER>
  PRIVATE COUNTERFOIL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" COUNTERFOIL_PROGRAM="${PROJECT_BINARY_DIR}/bin/counterfoil")

counterfoil_part(tests/files USES core/tables tests/support)
target_compile_options(tests_files PRIVATE -O0)

counterfoil_part(tests/providers USES server/outbound tests/files tests/support)
target_compile_options(tests_providers PRIVATE -O0)

# The fault harness preloads it into the database.
add_library(flush-gate MODULE flush_gate/flush_gate.cpp)
set_target_properties(flush-gate PROPERTIES AUTOMOC OFF UNITY_BUILD OFF
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
  COUNTERFOIL_SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/flush_gate/flush_gate.cpp)
counterfoil_lint_in(flush-gate flush-gate)
counterfoil_part(tests/faults USES core/input tests/providers)
add_dependencies(tests_faults flush-gate)

counterfoil_part(tests/fuzz USES core/audit core/backup core/bank core/imports core/reconcile tests/files tests/providers)
target_compile_options(tests_fuzz PRIVATE -O0)
if(COUNTERFOIL_SANITIZE STREQUAL fuzzer)
  counterfoil_program(counterfoil-fuzz tests/fuzzer USES tests/fuzz)
  target_link_options(counterfoil-fuzz PRIVATE -fsanitize=fuzzer)
else()
  # Only libFuzzer can make a program of it, but it is still compiled and linted.
  counterfoil_part(tests/fuzzer USES tests/fuzz)
endif()

counterfoil_suites(unit USES tests/runner
  tests/fuzz
  server/http
  core/crypto
  core/input
  core/posting
  core/store
  core/reconcile
  server/home
  server/payments
  tests/files
  tests/providers
)

counterfoil_suites(service USES tests/runner tests/support tests/files
  server/api
  server/archive
  server/jobs
  tests/faults
  tests/providers
)
target_compile_definitions(service-tests PRIVATE
  COUNTERFOIL_CMAKE="${CMAKE_COMMAND}" COUNTERFOIL_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(service-tests programs)

counterfoil_suites(desk USES tests/runner tests/providers core/reports gui/screens)
target_compile_definitions(desk-tests PRIVATE COUNTERFOIL_LUPDATE="$<TARGET_FILE:Qt6::lupdate>")
add_dependencies(desk-tests programs)

counterfoil_program(counterfoil-stand-ins tests/stand_ins USES tests/providers)
target_compile_options(counterfoil-stand-ins PRIVATE -O0)

counterfoil_program(desk-scroller tests/scroller USES gui/screens)
counterfoil_program(counterfoil-bench tests/bench USES core/office tests/providers tests/support)
add_dependencies(counterfoil-bench programs desk-scroller)
# Asserts no speed, only that the benchmark still runs and that its books pass its audit.
add_test(NAME bench/smoke COMMAND counterfoil-bench --quick --seconds 0.1 --vouchers 2000 hot-item breadth lists large)

counterfoil_program(counterfoil-faults tests/harness USES tests/faults)
add_dependencies(counterfoil-faults programs)
# Every kind of fault comes once before any is drawn. It asserts no timing.
add_test(NAME faults/short COMMAND counterfoil-faults --faults 12 --requests 3000 --rate 400 --recovery 0)
set_tests_properties(faults/short PROPERTIES TIMEOUT 600)
