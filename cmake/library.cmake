# The library, compiled once and linked twice: geevo_internal is static, and gives the program and
# the tests every function; geevo_shared is the installed libgeevo, with only the public ones.
geevo_sources(sources io geevo)
list(FILTER sources EXCLUDE REGEX "/geevo/(cli/terminal|mpi|studio)/")
list(FILTER sources EXCLUDE REGEX "/io/process/locate\\.c$")

# Each geevo/cli/commands/NAME.c defines NAME_command, and so joins the table.
file(GLOB command_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/geevo/cli/commands/*.c)
set(COMMAND_DECLARATIONS "")
set(COMMAND_ADDRESSES "")
foreach(file IN LISTS command_files)
  get_filename_component(name ${file} NAME_WE)
  string(APPEND COMMAND_DECLARATIONS "extern const cli_command ${name}_command;\n")
  string(APPEND COMMAND_ADDRESSES "&${name}_command, ")
endforeach()
configure_file(cmake/commands.c.in generated/commands.c @ONLY)

add_library(geevo_toolkit OBJECT ${sources} ${PROJECT_BINARY_DIR}/generated/commands.c)
target_link_libraries(geevo_toolkit PRIVATE geevo_settings)

add_library(geevo_internal STATIC)
target_link_libraries(geevo_internal PUBLIC geevo_settings)

add_library(geevo_shared SHARED)
add_library(geevo::geevo ALIAS geevo_shared)
target_link_libraries(geevo_shared PRIVATE geevo_settings)
target_include_directories(geevo_shared INTERFACE "$<BUILD_INTERFACE:${GEEVO_PUBLIC_INCLUDES}>"
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_options(geevo_shared PRIVATE
                    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(geevo_shared PROPERTIES OUTPUT_NAME geevo EXPORT_NAME geevo
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

geevo_add_objects(geevo_sim)
geevo_add_objects(geevo_toolkit)

# geevo-graphviz and geevo-studio are found from the folder of what starts them.
function(geevo_locate_programs target folder)
  file(RELATIVE_PATH way ${folder} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/geevo)
  target_sources(${target} PRIVATE io/process/locate.c)
  target_compile_definitions(${target} PRIVATE PROGRAMS_FOLDER="${way}")
endfunction()
geevo_locate_programs(geevo_internal ${CMAKE_INSTALL_FULL_BINDIR})
geevo_locate_programs(geevo_shared ${CMAKE_INSTALL_FULL_LIBDIR})

# Graphviz's licence does not mix with the GPL, so this takes nothing from geevo_settings.
if(GEEVO_HAVE_GRAPHVIZ)
  add_executable(geevo-graphviz io/graphviz/main.c)
  target_include_directories(geevo-graphviz PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(geevo-graphviz PRIVATE _XOPEN_SOURCE=700
                             GEEVO_VERSION_TEXT="${PROJECT_VERSION}")
  target_compile_options(geevo-graphviz PRIVATE ${GEEVO_WARNINGS})
  target_link_options(geevo-graphviz PRIVATE LINKER:--as-needed)
  target_link_libraries(geevo-graphviz PRIVATE PkgConfig::GRAPHVIZ)
  add_dependencies(geevo_internal geevo-graphviz)
  add_dependencies(geevo_shared geevo-graphviz)
endif()
