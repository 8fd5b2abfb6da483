# geevo-studio is a program of its own, so that no other command waits for a web server's libraries
# to load. `geevo studio` starts it.
if(NOT GEEVO_HAVE_STUDIO)
  return()
endif()

# Each is NAME=FILE.
set(assets "")
macro(add_assets prefix folder)
  foreach(pattern ${ARGN})
    file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/${pattern})
    foreach(name IN LISTS found)
      list(APPEND assets ${prefix}${name}=${folder}/${name})
      list(APPEND asset_files ${folder}/${name})
    endforeach()
  endforeach()
endmacro()
add_assets(page/ ${CMAKE_CURRENT_SOURCE_DIR}/page *.html *.css *.js *.svg)
add_assets(page/codemirror/ ${CODEMIRROR_FOLDER} lib/codemirror.js lib/codemirror.css mode/xml/xml.js)
add_assets(examples/ ${PROJECT_SOURCE_DIR}/examples mage.graphml archer.graphml duel.graphml
           gacha_pity.graphml idle_game.graphml torches.graphml potion_shop.xml rotations/rogue.dot
           sheets/shop/* sheets/idle/*.dot sheets/idle/*.csv)

set(table ${PROJECT_BINARY_DIR}/generated/studio_assets.c)
add_custom_command(OUTPUT ${table} DEPENDS ${asset_files} assets.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DASSETS=${assets}" -DOUTPUT=${table}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/assets.cmake)

geevo_sources(sources geevo/studio)
add_executable(geevo-studio main.c ${sources} ${table})
target_link_libraries(geevo-studio PRIVATE geevo_cli PkgConfig::MICROHTTPD)
install(TARGETS geevo-studio DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/geevo)
