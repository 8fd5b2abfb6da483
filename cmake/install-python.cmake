# Run while installing: puts MODULES where PYTHON looks below the prefix, or else where Debian's looks
# below /usr, with a relative link to LIBRARY, so that the prefix can be moved.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
set(sites "")
if(PYTHON)
  execute_process(COMMAND ${PYTHON} -c
    "import site; print(*site.getsitepackages(), site.getusersitepackages(), sep=';', end='')"
    OUTPUT_VARIABLE sites COMMAND_ERROR_IS_FATAL ANY)
endif()
cmake_path(APPEND prefix lib OUTPUT_VARIABLE lib)
foreach(site IN LISTS sites ITEMS "${lib}/python3/dist-packages")
  set(package "${site}/geevo")
  string(FIND "${site}" "${lib}" at)
  if(at EQUAL 0)
    break()
  endif()
endforeach()

file(INSTALL ${MODULES} DESTINATION "${package}")
cmake_path(ABSOLUTE_PATH LIBRARY BASE_DIRECTORY "${prefix}")
file(RELATIVE_PATH way "${package}" "${LIBRARY}")
file(CREATE_LINK "${way}" "$ENV{DESTDIR}${package}/libgeevo.so" SYMBOLIC)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${package}/libgeevo.so")
