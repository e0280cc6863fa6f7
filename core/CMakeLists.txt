counterfoil_part(core/values LINKS Qt6::Core)
set(sentences ${PROJECT_SOURCE_DIR}/resources/translations/server_zh_CN.ts)
set(chinese ${CMAKE_CURRENT_BINARY_DIR}/server_zh_CN.qm)
add_custom_command(OUTPUT ${chinese} DEPENDS ${sentences} COMMAND Qt6::lrelease -silent ${sentences} -qm ${chinese})
qt_add_resources(core_values sentences PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${chinese})

counterfoil_part(core/layout USES core/values LINKS Qt6::Gui)

# The desk needs no more than that.
if(COUNTERFOIL_DESK_ONLY)
  return()
endif()

counterfoil_part(core/model USES core/values LINKS Boost::json)

pkg_check_modules(Argon2 REQUIRED IMPORTED_TARGET libargon2)
pkg_check_modules(Oath REQUIRED IMPORTED_TARGET liboath)
counterfoil_part(core/crypto USES core/model LINKS OpenSSL::Crypto PkgConfig::Argon2 PkgConfig::Oath)

counterfoil_part(core/input USES core/model LINKS simdjson::simdjson)

counterfoil_part(core/web USES core/model)

counterfoil_part(core/channels USES core/crypto core/input core/web)

counterfoil_part(core/rules USES core/channels core/input)

pkg_check_modules(Lz4 REQUIRED IMPORTED_TARGET liblz4)
counterfoil_part(core/store USES core/rules LINKS Qt6::Sql Threads::Threads PkgConfig::Lz4 ${CMAKE_DL_LIBS})
# Only its header, and a function that Qt's driver is to find in the program: see client_library.h.
pkg_check_modules(MariaDb REQUIRED libmariadb)
target_include_directories(core_store SYSTEM PRIVATE ${MariaDb_INCLUDE_DIRS})
target_link_options(core_store INTERFACE LINKER:--export-dynamic-symbol=mysql_real_connect)
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sql/*.sql)
qt_add_resources(core_store migrations PREFIX /sql BASE ${PROJECT_SOURCE_DIR}/sql FILES ${migrations})

counterfoil_part(core/posting USES core/rules core/store LINKS Threads::Threads)

counterfoil_part(core/reports USES core/layout core/rules core/store)

# On Debian 13, pkg-config would give xlsxwriter the folder of minizip, whose zip.h hides libzip's.
pkg_check_modules(Files REQUIRED IMPORTED_TARGET libzip zlib)
# Its name holds its version, which is 0.17 on Debian 12 and 0.18 on Debian 13.
pkg_search_module(Orcus REQUIRED IMPORTED_TARGET liborcus-0.17 liborcus-0.18)
counterfoil_part(core/tables USES core/layout core/model LINKS Qt6::Gui PkgConfig::Files csv xlsxwriter)
target_link_libraries(core_tables PRIVATE PkgConfig::Orcus)

counterfoil_part(core/imports USES core/posting core/tables)

counterfoil_part(core/reconcile USES core/crypto core/tables)

counterfoil_part(core/bank USES core/rules core/tables)

counterfoil_part(core/audit USES core/reports core/rules core/store core/tables)
qt_add_resources(core_audit pack PREFIX /pack BASE ${PROJECT_SOURCE_DIR}
  FILES ${PROJECT_SOURCE_DIR}/resources/verify.py ${PROJECT_SOURCE_DIR}/docs/formats.md)

counterfoil_part(core/backup USES core/crypto core/store core/tables)

pkg_check_modules(PwQuality REQUIRED IMPORTED_TARGET pwquality)
counterfoil_part(core/office LINKS PkgConfig::PwQuality
  USES core/audit core/backup core/bank core/imports core/posting core/reconcile core/reports)
