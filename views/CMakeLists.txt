soundcheck_library(soundcheck_views FOLDERS views EXCEPT views/games)
set_target_properties(soundcheck_views PROPERTIES AUTOMOC ON)
target_link_libraries(soundcheck_views
    PUBLIC soundcheck_model soundcheck_files Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Svg Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6
            GIF::GIF ${ZIP_LIBRARY})
soundcheck_precompile(soundcheck_views pch.h)
foreach(folder icons report themes)
    soundcheck_embed(soundcheck_views resources/${folder})
endforeach()

# The manual, for Help. Its pictures are kept apart, since they are slow to build and seldom change.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/LICENSE)
file(GLOB pictures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/images/*)
qt_add_resources(soundcheck_views pages PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${pages})
qt_add_resources(soundcheck_views pictures PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${pictures})

if(SOUNDCHECK_COVEN_RUSH)
    soundcheck_library(coven_rush_views FOLDERS views/games/coven_rush)
    set_target_properties(coven_rush_views PROPERTIES AUTOMOC ON)
    target_link_libraries(coven_rush_views PUBLIC soundcheck_views coven_rush_model PRIVATE Qt6::Svg)
    soundcheck_precompile(coven_rush_views pch.h)
    soundcheck_embed(coven_rush_views resources/coven_rush)
endif()
