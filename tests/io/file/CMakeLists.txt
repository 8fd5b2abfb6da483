# For test_locale: Turkish has a decimal comma, and its I is not the capital of i. The locale is
# built in the build folder from the system's sources; without those the test is skipped.
find_program(LOCALEDEF localedef)
find_file(TURKISH_LOCALE i18n/locales/tr_TR PATHS /usr/share NO_DEFAULT_PATH)
if(LOCALEDEF AND TURKISH_LOCALE)
  set(locales ${PROJECT_BINARY_DIR}/locales)
  add_custom_command(OUTPUT ${locales}/tr_TR/LC_CTYPE VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory ${locales}
    COMMAND ${LOCALEDEF} -i ${TURKISH_LOCALE} -f ISO-8859-9 ${locales}/tr_TR)
  add_custom_target(turkish_locale DEPENDS ${locales}/tr_TR/LC_CTYPE)
  add_dependencies(test_locale turkish_locale)
  target_compile_definitions(test_locale PRIVATE LOCALES="${locales}")
endif()
