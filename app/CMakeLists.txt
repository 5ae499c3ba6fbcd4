file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)

# Everything but main(), so that tests and benchmarks can drive the real window.
add_library(soundcheck_app STATIC ${sources})
soundcheck_expose_layer(soundcheck_app app)
set_target_properties(soundcheck_app PROPERTIES AUTOMOC ON)
target_link_libraries(soundcheck_app PUBLIC soundcheck_views PRIVATE CLI11::CLI11)
soundcheck_precompile(soundcheck_app pch.h)

add_executable(soundcheck main.cpp)
target_link_libraries(soundcheck PRIVATE soundcheck_app)
