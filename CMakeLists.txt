cmake_minimum_required(VERSION 3.25)
project(Counterfoil VERSION 0.4.1 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Parsing the Qt and Boost headers once per target, not once per file, makes a clean build several times faster.
option(CMAKE_UNITY_BUILD "Compile each target as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
# g++ 12 reports these inside std::string and std::optional when it optimises.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
# In a unity build it takes each .cpp file for a header.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>")
# clang 19 reports this inside libstdc++ 12's std::stable_sort.
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>")

set(COUNTERFOIL_SANITIZE "" CACHE STRING "address (with undefined behaviour), thread, or fuzzer; needs clang")
if(COUNTERFOIL_SANITIZE)
  set(sanitizers_address address,undefined)
  set(sanitizers_thread thread)
  set(sanitizers_fuzzer address,undefined,fuzzer-no-link)
  add_compile_options(-fsanitize=${sanitizers_${COUNTERFOIL_SANITIZE}} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${sanitizers_${COUNTERFOIL_SANITIZE}})
endif()

option(COUNTERFOIL_DESK_ONLY "Build only the desk, which needs nothing but Qt" OFF)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui LinguistTools Network PrintSupport Widgets OPTIONAL_COMPONENTS DBus)
if(NOT COUNTERFOIL_DESK_ONLY)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Sql Test)
  find_package(Boost 1.81 REQUIRED COMPONENTS json url)
  find_package(OpenSSL 3 REQUIRED)
  find_package(simdjson REQUIRED)
  find_package(PkgConfig REQUIRED)
  find_package(Threads REQUIRED)
endif()

# CMake hands these folders to moc, which in Qt 6.4 cannot parse the C++20 standard library and has no need to.
list(FILTER CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES EXCLUDE REGEX "/c\\+\\+(/|$)")

include(GNUInstallDirs)
include(cmake/Parts.cmake)
enable_testing()

# What users run, without the tests.
add_custom_target(programs)

add_subdirectory(core)
add_subdirectory(gui)
if(NOT COUNTERFOIL_DESK_ONLY)
  add_subdirectory(server)
  add_subdirectory(packaging)
  add_subdirectory(tests)
endif()
if(COUNTERFOIL_WINDOWS_QT)
  add_subdirectory(packaging/windows)
endif()
if(COUNTERFOIL_WINDOWS_QT OR NOT COUNTERFOIL_DESK_ONLY)
  add_subdirectory(tests/windows)
endif()
