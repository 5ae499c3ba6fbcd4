# How the sources become libraries, and which way they may depend on one another.

# The files that match the patterns in these folders of the repository, and in all below them.
function(soundcheck_files_in result patterns)
    set(globs)
    foreach(pattern IN LISTS patterns)
        list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/${pattern}"
            OUTPUT_VARIABLE each)
        list(APPEND globs ${each})
    endforeach()
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${globs})
    set(${result} ${files} PARENT_SCOPE)
endfunction()

# Replaces a list's sources with one unit for each folder, so that the headers which a folder shares
# are parsed and their templates compiled once. CMake's own unity files hold absolute paths, which
# would keep ccache from serving another checkout. All below the folder `as_one` share a unit.
function(soundcheck_join_folders list target as_one)
    set(units)
    foreach(source IN LISTS ${list})
        if(NOT source MATCHES "\\.cpp$")
            list(APPEND units ${source})
            continue()
        endif()
        file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
        cmake_path(GET path PARENT_PATH folder)
        if(as_one AND folder MATCHES "^${as_one}/")
            set(folder ${as_one})
        endif()
        string(MAKE_C_IDENTIFIER ${folder} name)
        list(APPEND names ${name})
        string(APPEND text_of_${name} "#include \"${path}\"\n")
    endforeach()
    list(REMOVE_DUPLICATES names)
    foreach(name IN LISTS names)
        set(unit ${CMAKE_CURRENT_BINARY_DIR}/${target}_units/${name}.cpp)
        file(CONFIGURE OUTPUT ${unit} CONTENT "${text_of_${name}}")
        list(APPEND units ${unit})
    endforeach()
    set(${list} ${units} PARENT_SCOPE)
endfunction()

# A library of the sources in FOLDERS and below them, less those in the folders of EXCEPT.
function(soundcheck_library target)
    cmake_parse_arguments(PARSE_ARGV 1 "" "" "AS_ONE" "FOLDERS;EXCEPT")
    soundcheck_files_in(sources "*.cpp;*.h" ${_FOLDERS})
    if(_EXCEPT)
        soundcheck_files_in(others "*.cpp;*.h" ${_EXCEPT})
        list(REMOVE_ITEM sources ${others})
    endif()
    list(REMOVE_ITEM sources ${PROJECT_SOURCE_DIR}/app/main.cpp)
    soundcheck_join_folders(sources ${target} "${_AS_ONE}")
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    add_dependencies(${target} soundcheck_layers)
endfunction()

# The release preset asks for -O1, which builds far faster. These folders of a library get more.
function(soundcheck_optimise target)
    if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        return()
    endif()
    set(options $<$<CONFIG:Release>:-O3> $<$<CONFIG:Sanitized>:-O1> -fno-math-errno
        $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
    foreach(folder IN LISTS ARGN)
        string(MAKE_C_IDENTIFIER ${folder} name)
        set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${target}_units/${name}.cpp
            PROPERTIES COMPILE_OPTIONS "${options}" SKIP_PRECOMPILE_HEADERS ON)
    endforeach()
endfunction()

# Adds options that only GCC knows to such folders, in the release build.
function(soundcheck_tune_for_gcc target)
    cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "FOLDERS;OPTIONS")
    list(TRANSFORM _OPTIONS REPLACE "(.+)" "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:\\1>")
    foreach(folder IN LISTS _FOLDERS)
        string(MAKE_C_IDENTIFIER ${folder} name)
        set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/${target}_units/${name}.cpp
            APPEND PROPERTY COMPILE_OPTIONS ${_OPTIONS})
    endforeach()
endfunction()

# Builds a folder into the program, each file at ":/" followed by its path in the repository.
function(soundcheck_embed target folder)
    soundcheck_files_in(files * ${folder})
    string(MAKE_C_IDENTIFIER ${folder} name)
    qt_add_resources(${target} ${name} PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${files})
endfunction()

# Every library waits for this, so an include that points the wrong way stops the build.
soundcheck_files_in(checked_sources "*.cpp;*.h" model views app)
add_custom_command(OUTPUT layers.checked
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_LIST_DIR}/CheckLayers.cmake
    COMMAND ${CMAKE_COMMAND} -E touch layers.checked
    DEPENDS ${checked_sources} ${CMAKE_CURRENT_LIST_DIR}/CheckLayers.cmake
    COMMENT "Checking the direction of includes")
add_custom_target(soundcheck_layers DEPENDS layers.checked)
