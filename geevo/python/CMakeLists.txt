# The Python package loads the libgeevo.so in its own folder, which here and in a prefix is a link.
find_program(GEEVO_PYTHON python3 HINTS /usr/bin DOC "The Python that the package is installed for")
file(GLOB modules CONFIGURE_DEPENDS geevo/*.py geevo/py.typed)

# For PYTHONPATH=build/python.
set(folder ${PROJECT_BINARY_DIR}/python/geevo)
file(REMOVE_RECURSE ${folder})
file(MAKE_DIRECTORY ${folder})
foreach(module IN LISTS modules)
  get_filename_component(name ${module} NAME)
  file(CREATE_LINK ${module} ${folder}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ../../libgeevo.so ${folder}/libgeevo.so SYMBOLIC)

install(CODE "set(PYTHON \"${GEEVO_PYTHON}\")
  set(MODULES \"${modules}\")
  set(LIBRARY \"${CMAKE_INSTALL_LIBDIR}/$<TARGET_SONAME_FILE_NAME:geevo_shared>\")")
install(SCRIPT ${PROJECT_SOURCE_DIR}/cmake/install-python.cmake)
