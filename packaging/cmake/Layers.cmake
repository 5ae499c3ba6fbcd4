# The repository's root is on no include path. A layer's headers are reached through a folder that
# holds a link to that layer alone, and only by targets that link to it. So the model cannot
# include a view, nor a view the app.
function(soundcheck_expose_layer target layer)
    set(root ${CMAKE_BINARY_DIR}/include/${layer})
    file(MAKE_DIRECTORY ${root})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${layer} ${root}/${layer} RESULT failure SYMBOLIC)
    if(failure)
        # Where links are not allowed, as on Windows by default, the layers go unchecked.
        set(root ${PROJECT_SOURCE_DIR})
    endif()
    target_include_directories(${target} PUBLIC ${root})
endfunction()

# Builds files into the program, each at ":/" followed by its path in the repository.
function(soundcheck_embed target folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*)
    qt_add_resources(${target} ${folder} PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${files})
endfunction()
