vcpkg_from_git(OUT_SOURCE_PATH sources URL https://github.com/kainjow/Mustache REF 3f654942a70c46a775070d7a09ca7acfa3e205b7)
file(INSTALL "${sources}/mustache.hpp" DESTINATION "${CURRENT_PACKAGES_DIR}/include/kainjow")
vcpkg_install_copyright(FILE_LIST "${sources}/LICENSE")
