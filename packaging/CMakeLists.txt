# What `cmake --install` puts beside the programs. package.py adds their libraries.

include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})

install(FILES steadyframe.desktop DESTINATION ${data}/applications)
install(FILES steadyframe.metainfo.xml DESTINATION ${data}/metainfo
    RENAME org.steadyframe.Steadyframe.metainfo.xml)
install(FILES ../resources/steadyframe.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES steadyframe.6 steadyframe-server.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES steadyframe-server.service DESTINATION lib/systemd/system)
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE
    DESTINATION ${data}/doc/steadyframe)
install(DIRECTORY ../docs DESTINATION ${data}/doc/steadyframe)
