/* Text in DOT. Graphviz reads backslashes and entities in labels, so ours escape both. */
#ifndef IO_DOT_QUOTE_H
#define IO_DOT_QUOTE_H

#include "sim/base/text.h"

/* In bytes. Graphviz's scanner fails on long strings, so they are written as pieces joined by +. */
enum { DOT_MAX_PIECE = 4000 };

typedef enum dot_text {
    DOT_PLAIN,
    DOT_LABEL,
    DOT_HTML, /* between the tags of an HTML-like label */
} dot_text;

/* Whether DOT reads these bytes, unquoted, as one name or number. */
bool dot_is_bare(const char *text, size_t length);
bool dot_is_keyword(const char *text, size_t length);
/* False for what cannot be printed. */
bool dot_holds(uint32_t character);
/* Appends the text, in quotes if it needs them. What DOT does not hold is dropped. */
void dot_quote(text_buffer *out, const char *text, dot_text kind);
/* Appends the text of a value that word_value gave. A label's \N stands for `id`. */
void dot_unquote(text_buffer *out, const char *value, dot_text kind, const char *id);

#endif
