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
