# `packaging/dev package` leaves the program as build/*.deb.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME soundcheck)
set(CPACK_PACKAGE_CONTACT "The Soundcheck maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plugins and fonts are loaded at run time, so the linker does not know of them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6svg6, qt6-qpa-plugins, fonts-dejavu-core, fonts-inter")

# Only rule versions from a repository need git.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)

install(DIRECTORY packaging/cluster DESTINATION share/soundcheck USE_SOURCE_PERMISSIONS)
install(FILES LICENSE DESTINATION share/doc/soundcheck RENAME copyright)
include(CPack)
