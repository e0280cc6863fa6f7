set(CMAKE_AUTOMOC ON)
# The desk waits on people and the network, so smaller code that builds sooner loses nothing.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")

counterfoil_part(gui/client USES core/values LINKS Qt6::Network)

counterfoil_part(gui/widgets USES core/layout gui/client LINKS Qt6::PrintSupport Qt6::Widgets)
if(TARGET Qt6::DBus)
  target_link_libraries(gui_widgets PUBLIC Qt6::DBus)
else()
  set_source_files_properties(widgets/look/desktop_scheme.cpp widgets/look/desktop_scheme.h
    PROPERTIES HEADER_FILE_ONLY ON SKIP_AUTOMOC ON)
endif()
set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.png)
qt_add_resources(gui_widgets looks PREFIX / BASE ${resources} FILES ${resources}/desk.qss ${icons})
set(chinese ${CMAKE_CURRENT_BINARY_DIR}/desk_zh_CN.qm)
add_custom_command(OUTPUT ${chinese} DEPENDS ${resources}/translations/desk_zh_CN.ts
  COMMAND Qt6::lrelease -silent ${resources}/translations/desk_zh_CN.ts -qm ${chinese})
qt_add_resources(gui_widgets translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${chinese})
# Help shows the pages that exist in both languages, and four in English that those often lead to.
set(docs ${PROJECT_SOURCE_DIR}/docs)
file(GLOB chinese_pages CONFIGURE_DEPENDS ${docs}/zh_CN/*.md)
list(TRANSFORM chinese_pages REPLACE "/zh_CN/([^/]+)$" "/\\1" OUTPUT_VARIABLE english_pages)
file(GLOB pictures CONFIGURE_DEPENDS ${docs}/images/*.png)
qt_add_resources(gui_widgets manual PREFIX /docs BASE ${docs}
  FILES ${chinese_pages} ${english_pages} ${pictures}
    ${docs}/auditors.md ${docs}/marketplace.md ${docs}/payments.md ${docs}/problems.md)

# Run by hand after changing a text: adds it to the translation files, for Qt Linguist to fill in.
add_custom_target(update-translations WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND Qt6::lupdate -locations none -no-obsolete -I . gui -ts resources/translations/desk_zh_CN.ts
  COMMAND Qt6::lupdate -locations none -no-obsolete -tr-function-alias tr+=of core server
    -ts resources/translations/server_zh_CN.ts)

counterfoil_part(gui/screens USES gui/widgets)

counterfoil_program(counterfoil-desk gui/app USES gui/screens)
target_compile_definitions(counterfoil-desk PRIVATE COUNTERFOIL_VERSION="${PROJECT_VERSION}")
install(FILES ${resources}/counterfoil-desk.desktop
  DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT counterfoil-desk)
install(FILES ${resources}/icons/counterfoil-desk.svg
  DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT counterfoil-desk)

add_test(NAME desk/qt_alone COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_BINARY_DIR}/desk-only
  -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER} -DQT=${Qt6_DIR}
  -P ${PROJECT_SOURCE_DIR}/cmake/CheckDeskOnly.cmake)
