cmake_minimum_required(VERSION 3.20)
project(geevo VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Simulate, generate and balance game economies")

option(GEEVO_TESTS "Build the tests and benchmarks, where cmocka is installed" ON)
option(GEEVO_GRAPHVIZ "Draw pictures, where Graphviz is installed" ON)
option(GEEVO_STUDIO "Build the studio, where libmicrohttpd and CodeMirror are installed" ON)
option(GEEVO_WERROR "Treat warnings as errors" OFF)
set(GEEVO_SANITIZE "" CACHE STRING "Build with sanitizers: 'address' (with UBSan) or 'thread'")

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/settings.cmake)
include(cmake/functions.cmake)

add_subdirectory(sim)
include(cmake/library.cmake)
include(cmake/program.cmake)

if(GEEVO_TESTS AND CMOCKA_FOUND)
  enable_testing()
  add_subdirectory(tests)
endif()
geevo_add_folders(io geevo examples)
include(cmake/install.cmake)
