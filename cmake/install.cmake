# cmake --install, and the Debian package that cpack makes of it.
include(CMakePackageConfigHelpers)
set(generated ${PROJECT_BINARY_DIR}/generated)

install(TARGETS geevo)
install(TARGETS geevo_shared EXPORT geevo)
if(GEEVO_HAVE_GRAPHVIZ)
  install(TARGETS geevo-graphviz DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/geevo)
endif()
list(TRANSFORM GEEVO_PUBLIC_INCLUDES APPEND /geevo OUTPUT_VARIABLE header_folders)
install(DIRECTORY ${header_folders} TYPE INCLUDE)

# No public header includes another library's, so the exported target is all that users need.
install(EXPORT geevo NAMESPACE geevo:: FILE geevo-config.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/geevo)
write_basic_package_version_file(${generated}/geevo-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/geevo-config-version.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/geevo)

# Relative to the file itself, as --prefix and cpack move the tree after it is written.
file(RELATIVE_PATH PC_INCLUDEDIR ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/geevo.pc.in ${generated}/geevo.pc @ONLY)
install(FILES ${generated}/geevo.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

foreach(section 1 3 5 7)
  file(GLOB pages CONFIGURE_DEPENDS man/*.${section})
  if(pages)
    install(FILES ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
  endif()
endforeach()
install(DIRECTORY docs/ TYPE DOC)
install(FILES cmake/copyright TYPE DOC)
install(CODE "set(SOURCE_FOLDER \"${PROJECT_SOURCE_DIR}\")
  set(DOC_FOLDER \"${CMAKE_INSTALL_DOCDIR}\")")
install(SCRIPT cmake/install-source.cmake)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/geevo USE_SOURCE_PERMISSIONS
        PATTERN demo EXCLUDE PATTERN __pycache__ EXCLUDE)

add_executable(geevo_completion geevo/completion/main.c)
target_link_libraries(geevo_completion PRIVATE geevo_cli)
foreach(shell bash zsh)
  add_custom_command(OUTPUT ${generated}/completion.${shell} DEPENDS geevo_completion VERBATIM
                     COMMAND geevo_completion ${shell} ${generated}/completion.${shell})
endforeach()
add_custom_target(completion ALL DEPENDS ${generated}/completion.bash ${generated}/completion.zsh)
install(FILES ${generated}/completion.bash RENAME geevo
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh reads site-functions below /usr/local, and vendor-completions below /usr.
install(CODE "set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES \"(^|/)usr/?$\" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()")
install(FILES ${generated}/completion.zsh RENAME _geevo
        DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}")

set(CPACK_GENERATOR DEB)
# Without the component "mpi", so that the package needs no MPI.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} geevo Unspecified /)
set(CPACK_PACKAGE_CONTACT "The GEEvo project")
set(CPACK_PACKAGE_DESCRIPTION "GEEvo runs Machinations-style graphs of a game's resources, tunes \
their\nnumbers to a designer's goals, and generates new ones. This package has the\nprogram, the C \
library, its headers, the Python package and the source.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "xdg-utils, python3, python3-networkx, python3-numpy, python3-pandas")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
if(GEEVO_HAVE_GRAPHVIZ)
  set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/package-plugins.cmake)
endif()
include(CPack)
