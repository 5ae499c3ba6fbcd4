# Plain C++: it links no part of Qt, so it can include none.
soundcheck_library(soundcheck_model FOLDERS model EXCEPT model/files model/games)
target_link_libraries(soundcheck_model PUBLIC fmt::fmt Threads::Threads
    PRIVATE Boost::headers muparser::muparser NLopt::nlopt ${UTF8PROC_LIBRARY})
target_compile_definitions(soundcheck_model PRIVATE SOUNDCHECK_VERSION="${PROJECT_VERSION}")
soundcheck_precompile(soundcheck_model model_pch.h)
soundcheck_optimise(soundcheck_model model/base model/lab/tune)

# The one part of the model that may use Qt, and only Qt Core.
soundcheck_library(soundcheck_files FOLDERS model/files EXCEPT model/files/data)
target_link_libraries(soundcheck_files
    PUBLIC soundcheck_model Qt6::Core nlohmann_json::nlohmann_json
    PRIVATE Boost::serialization ${ZIP_LIBRARY})
target_link_libraries(soundcheck_files PUBLIC ZLIB::ZLIB)
soundcheck_precompile(soundcheck_files model_pch.h <QString> <nlohmann/json.hpp>)

# The readers of any game's data files. yaml-cpp's target has had a namespace only since 0.8.
soundcheck_library(soundcheck_data FOLDERS model/files/data)
target_link_libraries(soundcheck_data PUBLIC soundcheck_files
    PRIVATE pugixml::pugixml tomlplusplus::tomlplusplus
    $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

soundcheck_library(external_model FOLDERS model/games/external)
target_link_libraries(external_model PUBLIC soundcheck_data)
soundcheck_precompile(external_model model_pch.h <QRegularExpression> <nlohmann/json.hpp>)

if(SOUNDCHECK_COVEN_RUSH)
    set(coven_rush model/games/coven_rush)
    set(engine_folders world siege states full/state full/rules full/bots full/engine)
    list(TRANSFORM engine_folders PREPEND ${coven_rush}/)

    # Runs spend their time in these. The full rules are one unit, so that any part of a step can
    # be inlined into any other.
    soundcheck_library(coven_rush_engine FOLDERS ${engine_folders} AS_ONE ${coven_rush}/full)
    target_link_libraries(coven_rush_engine PUBLIC soundcheck_model coven_rush_model)
    soundcheck_optimise(coven_rush_engine ${coven_rush}/world ${coven_rush}/siege
        ${coven_rush}/states ${coven_rush}/full)
    # A step is hundreds of small functions, and GCC's usual limits stop inlining them far too soon.
    soundcheck_tune_for_gcc(coven_rush_engine
        FOLDERS ${coven_rush}/world ${coven_rush}/siege ${coven_rush}/full
        OPTIONS --param=inline-unit-growth=300 --param=max-inline-insns-auto=250
            --param=large-function-growth=1000)
    # Reading a point's x and z as one vector, just after they were written singly, stalls the
    # processor.
    soundcheck_tune_for_gcc(coven_rush_engine
        FOLDERS ${coven_rush}/full OPTIONS -fno-tree-slp-vectorize)

    soundcheck_library(coven_rush_model FOLDERS ${coven_rush} EXCEPT ${engine_folders})
    target_link_libraries(coven_rush_model PUBLIC coven_rush_engine soundcheck_files
        PRIVATE Boost::headers)
    soundcheck_precompile(coven_rush_model model_pch.h)
    soundcheck_embed(coven_rush_model presets/coven_rush)
endif()
