cmake_minimum_required(VERSION 3.25)
project(Soundcheck VERSION 1.0.0 DESCRIPTION "A workbench for balancing a game" LANGUAGES CXX)
# The day of this version, as AppStream writes it and as Debian does.
set(SOUNDCHECK_RELEASE_DATE 2026-12-25)
set(SOUNDCHECK_RELEASE_TIME "Fri, 25 Dec 2026 00:00:00 +0000")

option(SOUNDCHECK_WERROR "Treat compiler warnings as errors" OFF)
option(SOUNDCHECK_COVEN_RUSH "Build in the game Coven Rush" ON)
option(BUILD_TESTING "Build the tests and the benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets PrintSupport Charts Svg Test)
find_package(QCustomPlotQt6 CONFIG REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS serialization)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(NLopt CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

if(MSVC)
    # The sources are UTF-8, and the table of knobs outgrows the default object format.
    add_compile_options(/utf-8 /bigobj)
endif()
include(packaging/cmake/Toolchain.cmake)
include(packaging/cmake/Layers.cmake)

add_subdirectory(model)
add_subdirectory(views)
add_subdirectory(app)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()

include(packaging/cmake/Install.cmake)
include(packaging/cmake/Package.cmake)
