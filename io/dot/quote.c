#include "io/dot/quote.h"

#include "io/file/ascii.h"
#include "sim/base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80);
}

bool dot_is_keyword(const char *text, size_t length) {
    static const char *const words[] = {"node", "edge", "graph", "digraph", "subgraph", "strict"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (ascii_is(text, length, words[i]))
            return true;
    return false;
}

bool dot_is_bare(const char *text, size_t length) {
    if (!length || length > DOT_MAX_PIECE || dot_is_keyword(text, length))
        return false;
    const bool name = is_letter(text[0]);
    size_t points = 0;
    size_t digits = 0;
    for (size_t i = text[0] == '-'; i < length; i++) {
        points += text[i] == '.';
        digits += ascii_is_digit(text[i]);
        if (!ascii_is_digit(text[i]) && (name ? !is_letter(text[i]) : text[i] != '.'))
            return false;
    }
    return name || (digits && points <= 1);
}

bool dot_holds(uint32_t character) {
    if (character < ' ')
        return character == '\n' || character == '\t';
    return (character < 0x7F || character >= 0xA0) && (character < 0xD800 || character >= 0xE000) &&
           character != 0xFFFE && character != 0xFFFF && character < 0x110000;
}

/* NULL for a character that stands as it is, and "" for one that is dropped. */
static const char *escape_for(uint32_t character, dot_text kind) {
    switch (character) {
    case '\\': return "\\\\";
    case '"': return kind == DOT_HTML ? "&quot;" : "\\\"";
    case '\n': return kind == DOT_HTML ? " " : "\\n";
    case '\t': return kind == DOT_HTML ? " " : NULL;
    case '&': return kind == DOT_PLAIN ? NULL : "&amp;";
    case '<': return kind == DOT_HTML ? "&lt;" : NULL;
    case '>': return kind == DOT_HTML ? "&gt;" : NULL;
    case ']': return kind == DOT_HTML ? "&#93;" : NULL;
    default: break;
    }
    return dot_holds(character) ? NULL : "";
}

static bool is_ascii(const char *text) {
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

void dot_quote(text_buffer *out, const char *text, dot_text kind) {
    if (kind != DOT_HTML && is_ascii(text) && dot_is_bare(text, strlen(text))) {
        text_add(out, text);
        return;
    }
    text_add(out, kind == DOT_HTML ? "" : "\"");
    for (size_t piece = out->length; *text;) {
        const uint32_t character = text_next_valid(&text);
        const char *escape = escape_for(character, kind);
        if (escape)
            text_add(out, escape);
        else
            text_add_character(out, character);
        if (kind != DOT_HTML && out->length - piece > DOT_MAX_PIECE) {
            text_add(out, "\" + \"");
            piece = out->length;
        }
    }
    text_add(out, kind == DOT_HTML ? "" : "\"");
}

/* Each of these appends what starts at `at`, and returns its length. */
static size_t read_entity(text_buffer *out, const char *at) {
    static const char *const named[][2] = {{"&amp;", "&"},   {"&lt;", "<"},   {"&gt;", ">"},
                                           {"&quot;", "\""}, {"&apos;", "'"}, {"&nbsp;", " "}};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (strncmp(at, named[i][0], strlen(named[i][0])) == 0) {
            text_add(out, named[i][1]);
            return strlen(named[i][0]);
        }
    if (at[1] == '#') {
        char *end = NULL;
        const unsigned long character =
            strtoul(at + 2 + (at[2] == 'x'), &end, at[2] == 'x' ? 16 : 10);
        if (*end == ';' && character < 0x110000 && character >= ' ' &&
            dot_holds((uint32_t)character)) {
            text_add_character(out, (uint32_t)character);
            return (size_t)(end - at) + 1;
        }
    }
    text_add(out, "&");
    return 1;
}

static size_t read_escape(text_buffer *out, const char *at, dot_text kind, const char *id) {
    if (at[1] == 'n' || (kind != DOT_PLAIN && (at[1] == 'l' || at[1] == 'r')))
        text_add(out, "\n");
    else if (at[1] == 'N' && kind != DOT_PLAIN && id)
        text_add(out, id);
    else if (at[1] == '\\' || at[1] == '%')
        text_add_slice(out, at + 1, 1);
    else {
        text_add(out, "\\");
        return 1;
    }
    return 2;
}

static size_t read_tag(text_buffer *out, const char *at) {
    size_t length = 0;
    while (at[length] && at[length] != '>')
        length++;
    if (ascii_starts(at, "<br") || ascii_starts(at, "</tr"))
        text_add(out, "\n");
    return length + (at[length] != '\0');
}

void dot_unquote(text_buffer *out, const char *value, dot_text kind, const char *id) {
    while (*value)
        if (*value == '\\') {
            value += read_escape(out, value, kind, id);
            /* Only the first \N is replaced: many of them and a long id would fill the memory. */
            id = value[-1] == 'N' ? NULL : id;
        } else if (*value == '&' && kind != DOT_PLAIN) {
            value += read_entity(out, value);
        } else if (*value == '<' && kind == DOT_HTML) {
            value += read_tag(out, value);
        } else {
            text_add_slice(out, value++, 1);
        }
}
