find_package(rapidcheck CONFIG REQUIRED)

if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
    add_library(qt_shims OBJECT sanitizers/qt_handovers.cpp sanitizers/qt_processes.cpp)
    target_link_libraries(qt_shims PRIVATE Qt6::Core)
    target_link_libraries(soundcheck_files INTERFACE $<TARGET_OBJECTS:qt_shims>)
endif()

# The sanitizers slow a test many times over.
set(timeout $<IF:$<CONFIG:Sanitized>,3600,600>)

# Every NAME_test.cpp is a program of its own. Other sources in its layer's folder, and those in
# support/, are shared by that layer's tests.
function(soundcheck_add_tests layer library)
    file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${layer}/*_test.cpp)
    file(GLOB_RECURSE helpers CONFIGURE_DEPENDS ${layer}/*.cpp support/*.cpp)
    list(FILTER helpers EXCLUDE REGEX "_test\\.cpp$")

    set(support ${layer}_test_support)
    add_library(${support} STATIC ${helpers})
    soundcheck_expose_layer(${support} tests)
    target_link_libraries(${support} PUBLIC ${library} Qt6::Test rapidcheck)
    target_compile_definitions(${support} PUBLIC
        SOUNDCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
        SOUNDCHECK_PROGRAM="$<TARGET_FILE:soundcheck>")
    # Tests spend their time in the libraries, so optimising them would only slow the build.
    target_compile_options(${support} PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
    soundcheck_precompile(${support} ${ARGN} <QTest>)

    foreach(source IN LISTS tests)
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        set_target_properties(${name} PROPERTIES
            AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(${name} PRIVATE ${support})
        target_precompile_headers(${name} REUSE_FROM ${support})
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES
            TIMEOUT ${timeout} ENVIRONMENT "QT_QPA_PLATFORM=offscreen;RC_PARAMS=seed=1")
    endforeach()
endfunction()

soundcheck_add_tests(model soundcheck_files model_pch.h)
soundcheck_add_tests(views soundcheck_views pch.h)
soundcheck_add_tests(app soundcheck_app pch.h)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(soundcheck_bench ${bench_sources})
target_link_libraries(soundcheck_bench PRIVATE app_test_support)
target_precompile_headers(soundcheck_bench REUSE_FROM app_test_support)
