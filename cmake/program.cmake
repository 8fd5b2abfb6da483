# The program: the library's commands, at a terminal.
geevo_sources(sources geevo/cli/terminal)
add_library(geevo_cli STATIC ${sources})
target_link_libraries(geevo_cli PUBLIC geevo_internal)

add_executable(geevo geevo/cli/main.c)
target_link_libraries(geevo PRIVATE geevo_cli)
# Fitness plug-ins call the public functions of the program that loads them.
set_target_properties(geevo PROPERTIES ENABLE_EXPORTS ON)
