file(GLOB_RECURSE plain_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE file_sources CONFIGURE_DEPENDS files/*.cpp)
list(REMOVE_ITEM plain_sources ${file_sources})

# Plain C++: it links no part of Qt, so it can include none.
add_library(soundcheck_model STATIC ${plain_sources})
soundcheck_expose_layer(soundcheck_model model)
target_link_libraries(soundcheck_model PUBLIC fmt::fmt Threads::Threads
    PRIVATE Boost::headers NLopt::nlopt)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # The release preset asks for -O1, which builds far faster. Runs spend their time in these.
    # GCC 12 crashes on a header that was precompiled at another level, so they do without.
    file(GLOB engine_sources CONFIGURE_DEPENDS
        world/*.cpp siege/*.cpp states/*.cpp game/*.cpp game/rules/*.cpp game/bots/*.cpp)
    set_source_files_properties(${engine_sources} PROPERTIES
        COMPILE_OPTIONS "$<$<CONFIG:Release>:-O2>$<$<CONFIG:Sanitized>:-O1>" SKIP_PRECOMPILE_HEADERS ON)
    target_compile_options(soundcheck_model PRIVATE -fno-math-errno)
endif()
soundcheck_precompile(soundcheck_model model_pch.h)
set_source_files_properties(base/version.cpp PROPERTIES
    COMPILE_DEFINITIONS SOUNDCHECK_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)

# The one part of the model that may use Qt, and only Qt Core.
add_library(soundcheck_files STATIC ${file_sources})
target_link_libraries(soundcheck_files
    PUBLIC soundcheck_model Qt6::Core nlohmann_json::nlohmann_json
    PRIVATE Boost::serialization ZLIB::ZLIB ${ZIP_LIBRARY})
soundcheck_precompile(soundcheck_files model_pch.h <QString> <nlohmann/json.hpp>)
soundcheck_embed(soundcheck_files presets)
