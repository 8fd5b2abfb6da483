# By hand: cd tests/studio && GEEVO_BUILD=../../build python3 -B -m unittest [test_draw...]
if(GEEVO_HAVE_STUDIO)
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
  foreach(module IN LISTS modules)
    string(REGEX REPLACE "^test_(.*)\\.py$" "studio_\\1" name ${module})
    geevo_add_test(${name} python3 -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR} -p ${module})
  endforeach()
endif()
