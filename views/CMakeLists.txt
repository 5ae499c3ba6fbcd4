file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)

add_library(soundcheck_views STATIC ${sources})
soundcheck_expose_layer(soundcheck_views views)
set_target_properties(soundcheck_views PROPERTIES AUTOMOC ON)
target_link_libraries(soundcheck_views
    PUBLIC soundcheck_model soundcheck_files Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Svg Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6
            ${XLSXWRITER_LIBRARY})
soundcheck_precompile(soundcheck_views pch.h)
soundcheck_embed(soundcheck_views resources)
