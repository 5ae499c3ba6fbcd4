# Everything but main(), so that tests and benchmarks can drive the real window.
soundcheck_library(soundcheck_app FOLDERS app EXCEPT app/games)
set_target_properties(soundcheck_app PROPERTIES AUTOMOC ON)
target_link_libraries(soundcheck_app PUBLIC soundcheck_views PRIVATE CLI11::CLI11)
soundcheck_precompile(soundcheck_app pch.h)

# A game links the workbench. Only the program links a game.
add_library(soundcheck_games INTERFACE)

function(soundcheck_game name library)
    soundcheck_library(${name}_app FOLDERS app/games/${name})
    set_target_properties(${name}_app PROPERTIES AUTOMOC ON)
    target_link_libraries(${name}_app PUBLIC soundcheck_app ${library})
    target_precompile_headers(${name}_app REUSE_FROM soundcheck_app)
    target_link_libraries(soundcheck_games INTERFACE ${name}_app)
endfunction()

soundcheck_game(external external_model)
if(SOUNDCHECK_COVEN_RUSH)
    soundcheck_game(coven_rush coven_rush_views)
    target_compile_definitions(soundcheck_games INTERFACE SOUNDCHECK_COVEN_RUSH)
endif()

add_executable(soundcheck main.cpp)
target_link_libraries(soundcheck PRIVATE soundcheck_games)

if(WIN32)
    # Windows gives a program a console always or never, so there are two. A shell that is told
    # "soundcheck" takes the .com, and waits for it. Explorer starts the .exe.
    configure_file(${PROJECT_SOURCE_DIR}/packaging/windows/soundcheck.rc.in soundcheck.rc @ONLY)
    add_executable(soundcheck_window WIN32 main.cpp)
    target_link_libraries(soundcheck_window PRIVATE soundcheck_games)
    set_target_properties(soundcheck PROPERTIES SUFFIX .com)
    set_target_properties(soundcheck_window PROPERTIES OUTPUT_NAME soundcheck qt_no_entrypoint ON)
    foreach(program soundcheck soundcheck_window)
        target_sources(${program} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/soundcheck.rc)
    endforeach()
endif()
