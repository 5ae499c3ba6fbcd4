find_package(rapidcheck CONFIG REQUIRED)

if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
    add_library(qt_shims OBJECT sanitizers/qt_handovers.cpp sanitizers/qt_processes.cpp)
    target_link_libraries(qt_shims PRIVATE Qt6::Core)
    target_link_libraries(soundcheck_files INTERFACE $<TARGET_OBJECTS:qt_shims>)
endif()

# These need fork(), a POSIX shell or Debian's tools throughout.
set(unix_tests "killed_save|installation|manual")

# The sanitizers slow a test many times over.
set(timeout $<IF:$<CONFIG:Sanitized>,3600,600>)

# The sources in a layer's folder that are not tests, and those in support/, serve all its tests.
function(soundcheck_test_support layer libraries)
    soundcheck_files_in(helpers *.cpp tests/${layer} tests/support)
    list(FILTER helpers EXCLUDE REGEX "_test\\.cpp$")
    if(NOT SOUNDCHECK_COVEN_RUSH)
        list(FILTER helpers INCLUDE REGEX "/(checks|game_folder|scripted_game|test_program|window_rig)\\.cpp$")
    endif()
    set(support ${layer}_test_support)
    add_library(${support} STATIC ${helpers})
    target_link_libraries(${support} PUBLIC ${libraries} Qt6::Test rapidcheck)
    target_compile_definitions(${support} PUBLIC
        SOUNDCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
        SOUNDCHECK_PROGRAM="$<TARGET_FILE:soundcheck>")
    # Tests spend their time in the libraries, so optimising them would only slow the build.
    target_compile_options(${support} PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
    # A program can reuse the library's precompiled header only if it is compiled in the same way.
    target_compile_options(${support} INTERFACE $<$<PLATFORM_ID:Linux>:-fPIC>)
    soundcheck_precompile(${support} ${ARGN} <QTest>)
endfunction()

# A program of every NAME_test.cpp in these folders of a layer that no earlier program has taken.
# `PROGRAM NAME_test` runs that file's tests, and ctest knows them by the same name.
function(soundcheck_test_program program layer)
    list(TRANSFORM ARGN PREPEND tests/${layer}/ OUTPUT_VARIABLE folders)
    soundcheck_files_in(sources *_test.cpp ${folders})
    list(TRANSFORM sources REPLACE "/\\./" "/")
    list(REMOVE_ITEM sources ${taken_tests})
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "/(${unix_tests})_test\\.cpp$")
    endif()
    set(taken_tests ${taken_tests} ${sources} PARENT_SCOPE)

    add_executable(${program} main.cpp ${sources})
    if(WIN32)
        target_sources(${program} PRIVATE ${PROJECT_BINARY_DIR}/app/soundcheck.rc)
    endif()
    set_target_properties(${program} PROPERTIES
        AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${program} PRIVATE ${layer}_test_support)
    target_precompile_headers(${program} REUSE_FROM ${layer}_test_support)
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_test(NAME ${name} COMMAND ${program} ${name})
        set_tests_properties(${name} PROPERTIES
            TIMEOUT ${timeout} ENVIRONMENT "QT_QPA_PLATFORM=offscreen;RC_PARAMS=seed=1")
    endforeach()
endfunction()

soundcheck_test_support(app soundcheck_games pch.h)
soundcheck_test_program(external_game_tests app games/external)

# Every other test plays Coven Rush.
if(NOT SOUNDCHECK_COVEN_RUSH)
    return()
endif()

soundcheck_test_support(model "coven_rush_model;external_model" model_pch.h)
soundcheck_test_support(views "coven_rush_views;external_model" pch.h)
# It is compared to the last bit, and unoptimised it would call MinGW's sqrt, which rounds twice.
set_source_files_properties(model/games/coven_rush/siege/reference_siege.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O1> SKIP_PRECOMPILE_HEADERS ON)

soundcheck_test_program(full_rules_tests model games/coven_rush/full games/coven_rush/arena)
soundcheck_test_program(coven_rush_tests model games/coven_rush)
soundcheck_test_program(files_tests model files fuzz games/external)
soundcheck_test_program(model_tests model .)
soundcheck_test_program(views_tests views .)
soundcheck_test_program(command_tests app commands manual report)

# The window's tests move its settings as only Linux can, and the benchmarks read /proc.
if(WIN32)
    return()
endif()

soundcheck_test_program(window_tests app .)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(soundcheck_bench ${bench_sources})
target_link_libraries(soundcheck_bench PRIVATE app_test_support)
target_precompile_headers(soundcheck_bench REUSE_FROM app_test_support)
