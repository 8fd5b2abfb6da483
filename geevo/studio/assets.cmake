# Writes the table of server/assets.h to OUTPUT. ASSETS is a list of NAME=FILE.
set(arrays "")
set(rows "")
set(count 0)
foreach(asset IN LISTS ASSETS)
  string(REGEX MATCH "^([^=]*)=(.*)$" asset "${asset}")
  string(APPEND rows "{\"${CMAKE_MATCH_1}\", bytes${count}, sizeof bytes${count}},\n")
  file(READ ${CMAKE_MATCH_2} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char bytes${count}[] = {${bytes}};\n")
  math(EXPR count "${count} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"geevo/studio/server/assets.h\"
${arrays}const asset ASSETS[] = {\n${rows}{NULL, NULL, 0}};\n")
