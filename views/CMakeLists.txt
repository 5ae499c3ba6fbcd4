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

# The manual, for Help. Its pictures are kept apart, since they are slow to build and seldom change.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/LICENSE)
file(GLOB pictures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/images/*)
qt_add_resources(soundcheck_views pages PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${pages})
qt_add_resources(soundcheck_views pictures PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${pictures})
