# `packaging/dev package` leaves all that Install.cmake installs as build/soundcheck_*.deb.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME soundcheck)
set(CPACK_PACKAGE_CONTACT ${SOUNDCHECK_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for balancing a game")
set(CPACK_PACKAGE_DESCRIPTION "\
Soundcheck plays a game's rules over many seeds. Move a knob, read at once
whether the change is real or noise, and watch the run that shows why. It
compares presets, tunes them to goals and exports reports, from its window
or from the command line.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plugins and fonts are loaded at run time, so the linker does not know of them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-dejavu-core, fonts-inter")
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.7) # Before that, they came with the library.
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", qt6-svg-plugins")
endif()
# A package works only on the Debian that built it, so its name says which: 2.0.0-deb13.
cmake_host_system_information(RESULT debian QUERY DISTRIB_VERSION_ID)
if(debian)
    set(CPACK_DEBIAN_PACKAGE_RELEASE deb${debian})
endif()
# Rule versions from a repository need git.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
# The example game is in Python, and one of the cluster recipes uses GNU parallel.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, parallel, bash-completion")
include(CPack)
