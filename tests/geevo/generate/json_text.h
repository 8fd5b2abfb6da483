/* Grammars, themes and constraints that are written in a test, with ' for ". */
#ifndef TESTS_GEEVO_GENERATE_JSON_TEXT_H
#define TESTS_GEEVO_GENERATE_JSON_TEXT_H

#include "tests/support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct json_path {
    char text[40];
} json_path;

/* The caller unlinks it. */
static inline json_path json_path_of(const char *head, const char *body) {
    json_path path = {"/tmp/geevo-json-XXXXXX"};
    FILE *file = fdopen(mkstemp(path.text), "w");
    require(file && fprintf(file, "{%s,\n", head) > 0);
    for (; *body; body++)
        require(fputc(*body == '\'' ? '"' : *body, file) != EOF);
    require(fputc('}', file) != EOF && fclose(file) == 0);
    return path;
}

#endif
