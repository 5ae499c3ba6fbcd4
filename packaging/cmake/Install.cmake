# What `cmake --install` and the Debian package put on a machine.
include(GNUInstallDirs)

set(SOUNDCHECK_MAINTAINER "The Soundcheck maintainers <maintainers@soundcheck.invalid>"
    CACHE STRING "Whom the package names as its maintainer")

set(data ${CMAKE_INSTALL_DATADIR})
set(doc ${data}/doc/soundcheck)
set(generated ${PROJECT_BINARY_DIR}/packaging)

install(TARGETS soundcheck BUNDLE DESTINATION .)
install(FILES LICENSE DESTINATION ${doc})
install(DIRECTORY docs/ DESTINATION ${doc}/manual PATTERN __pycache__ EXCLUDE)

# These libraries are headers, so their code is in the program and their notices go with it.
foreach(library libcli11-dev nlohmann-json3-dev)
    install(FILES /usr/share/doc/${library}/copyright
        DESTINATION ${doc}/notices RENAME ${library}.txt OPTIONAL)
endforeach()

if(UNIX)
    install(DIRECTORY packaging/cluster DESTINATION ${data}/soundcheck USE_SOURCE_PERMISSIONS)
    install(FILES packaging/completion/soundcheck.bash
        DESTINATION ${data}/bash-completion/completions RENAME soundcheck)
    install(FILES packaging/completion/soundcheck.zsh
        DESTINATION ${data}/zsh/vendor-completions RENAME _soundcheck)

    # The program writes its own manual page, so the two cannot differ.
    file(MAKE_DIRECTORY ${generated})
    install(CODE "execute_process(
        COMMAND \"$<TARGET_FILE:soundcheck>\" --manual-page COMMAND gzip -9n
        OUTPUT_FILE \"${generated}/soundcheck.1.gz\" COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${generated}/soundcheck.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(UNIX AND NOT APPLE)
    set(id org.soundcheck.Soundcheck)
    configure_file(packaging/desktop/${id}.metainfo.xml ${generated}/${id}.metainfo.xml @ONLY)
    install(FILES ${generated}/${id}.metainfo.xml DESTINATION ${data}/metainfo)
    install(FILES packaging/desktop/${id}.desktop DESTINATION ${data}/applications)
    install(FILES packaging/desktop/${id}.mime.xml DESTINATION ${data}/mime/packages RENAME ${id}.xml)
    install(FILES resources/icons/soundcheck.svg
        DESTINATION ${data}/icons/hicolor/scalable/apps RENAME ${id}.svg)

    # Debian asks for a changelog. The history itself is in git.
    configure_file(packaging/debian/changelog ${generated}/changelog @ONLY)
    install(CODE "execute_process(
        COMMAND gzip -9nkf \"${generated}/changelog\" COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES packaging/debian/copyright ${generated}/changelog.gz DESTINATION ${doc})
endif()
