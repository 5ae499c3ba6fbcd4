file(GLOB_RECURSE plain_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE file_sources CONFIGURE_DEPENDS files/*.cpp)
list(REMOVE_ITEM plain_sources ${file_sources})

# Plain C++: it links no part of Qt, so it can include none.
add_library(soundcheck_model STATIC ${plain_sources})
soundcheck_expose_layer(soundcheck_model model)
target_link_libraries(soundcheck_model PUBLIC fmt::fmt Threads::Threads PRIVATE Boost::headers)
target_compile_options(soundcheck_model PRIVATE
    $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O2 -fno-math-errno>)
set_source_files_properties(base/version.cpp PROPERTIES
    COMPILE_DEFINITIONS SOUNDCHECK_VERSION="${PROJECT_VERSION}")

# The one part of the model that may use Qt, and only Qt Core.
add_library(soundcheck_files STATIC ${file_sources})
target_link_libraries(soundcheck_files
    PUBLIC soundcheck_model Qt6::Core nlohmann_json::nlohmann_json
    PRIVATE Boost::serialization)
soundcheck_embed(soundcheck_files presets)
