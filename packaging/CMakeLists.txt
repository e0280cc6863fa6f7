# What is installed beside the two programs, and the Debian packages. A component is a package of the same name.

function(install_compressed source name destination component)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  execute_process(COMMAND gzip -9n INPUT_FILE ${source} OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/${name}.gz
    COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.gz DESTINATION ${destination} COMPONENT ${component})
endfunction()

set(manuals ${CMAKE_INSTALL_MANDIR})
set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc)
foreach(package counterfoil counterfoil-desk)
  install_compressed(${CMAKE_CURRENT_SOURCE_DIR}/${package}.1 ${package}.1 ${manuals}/man1 ${package})
  install_compressed(${PROJECT_SOURCE_DIR}/CHANGELOG.md changelog ${documents}/${package} ${package})
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright DESTINATION ${documents}/${package} COMPONENT ${package})
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${documents}/${package} COMPONENT ${package})
endforeach()

install(FILES ${PROJECT_SOURCE_DIR}/resources/openapi.yaml ${PROJECT_SOURCE_DIR}/resources/staff-openapi.yaml
  DESTINATION ${documents}/counterfoil COMPONENT counterfoil)
install(FILES counterfoil.service DESTINATION lib/systemd/system COMPONENT counterfoil)
install(PROGRAMS counterfoil-admin DESTINATION ${CMAKE_INSTALL_SBINDIR} COMPONENT counterfoil)
install_compressed(${CMAKE_CURRENT_SOURCE_DIR}/counterfoil-admin.8 counterfoil-admin.8 ${manuals}/man8 counterfoil)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Counterfoil authors <counterfoil@example.com>" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "voucher ledger that posts each order exactly once")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# Linked libraries are found by dpkg-shlibdeps. The lists below hold what is loaded or run later.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_COUNTERFOIL_PACKAGE_NAME counterfoil)
set(CPACK_DEBIAN_COUNTERFOIL_DESCRIPTION
  "The server and command line: an HTTP API for merchants' money and stock,
payments, reconciliation, reports and audit packs, on a private MariaDB
database or an outside one.")
set(CPACK_DEBIAN_COUNTERFOIL_PACKAGE_DEPENDS "adduser, ca-certificates, cracklib-runtime, fonts-dejavu-core, \
fonts-wqy-microhei, libqt6sql6-mysql, mariadb-server-core (>= 1:10.11), tzdata")
set(CPACK_DEBIAN_COUNTERFOIL_PACKAGE_RECOMMENDS tzdata-legacy)
set(CPACK_DEBIAN_COUNTERFOIL_PACKAGE_SUGGESTS "counterfoil-desk, mariadb-client-core")
file(GLOB CPACK_DEBIAN_COUNTERFOIL_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/*)

set(CPACK_DEBIAN_COUNTERFOIL-DESK_PACKAGE_NAME counterfoil-desk)
set(CPACK_DEBIAN_COUNTERFOIL-DESK_DESCRIPTION
  "The desktop app in which finance staff look up, correct, reconcile and close
a book on a Counterfoil server.")
set(CPACK_DEBIAN_COUNTERFOIL-DESK_PACKAGE_DEPENDS "ca-certificates, fonts-dejavu-core, fonts-wqy-microhei, \
hicolor-icon-theme, qt6-qpa-plugins, qt6-translations-l10n, tzdata")
set(CPACK_DEBIAN_COUNTERFOIL-DESK_PACKAGE_RECOMMENDS "qt6-wayland, tzdata-legacy")

include(CPack)
