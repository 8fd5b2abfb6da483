/* Writing XML text, and changing a document in place. */
#include "io/xml/xml.h"

#include "io/file/ascii.h"
#include "io/file/input.h"

#include <libxml/chvalid.h>

#include <string.h>

static const char SPACE[] = " \t\r\n";

bool xml_holds(uint32_t character) {
    return xmlIsCharQ(character);
}

static const char *escape_for(uint32_t character, bool in_value) {
    switch (character) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '\r': return "&#13;";
    case '"': return in_value ? "&quot;" : NULL;
    case '\'': return in_value ? "&#39;" : NULL;
    case '\n': return in_value ? "&#10;" : NULL;
    case '\t': return in_value ? "&#9;" : NULL;
    default: break;
    }
    return xml_holds(character) ? NULL : "";
}

static void add_escaped(text_buffer *out, const char *text, bool in_value) {
    while (*text) {
        const uint32_t character = text_next_valid(&text);
        const char *escape = escape_for(character, in_value);
        if (escape)
            text_add(out, escape);
        else
            text_add_character(out, character);
    }
}

void xml_add_text(text_buffer *out, const char *text) {
    add_escaped(out, text, false);
}

void xml_add_value(text_buffer *out, const char *text) {
    add_escaped(out, text, true);
}

static text_span full_name(const xml_document *document, const xml_element *element) {
    const size_t start = element->start + 1;
    return (text_span){start, start + strcspn(document->source + start, " \t\r\n/>")};
}

text_span xml_prefix(const xml_document *document, const xml_element *element) {
    const text_span name = full_name(document, element);
    return (text_span){name.start, name.end - strlen(element->name)};
}

void xml_set_attribute(splices *changes, const xml_document *document, const xml_element *element,
                       const char *name, const char *value) {
    const char *source = document->source;
    text_span span = {0, full_name(document, element).end};
    bool found = false;
    for (size_t at = span.end; !found; at = span.end + 1) {
        const size_t start = at + strspn(source + at, SPACE);
        if (source[start] == '/' || source[start] == '>') {
            span = (text_span){at, at};
            break;
        }
        found = ascii_is(source + start, strcspn(source + start, " \t\r\n="), name);
        span.start = start + strcspn(source + start, "\"'") + 1;
        span.end =
            span.start + strcspn(source + span.start, source[span.start - 1] == '"' ? "\"" : "'");
    }
    text_buffer markup = {0};
    if (!found)
        text_format(&markup, " %s=\"", name);
    xml_add_value(&markup, value);
    text_add(&markup, found ? "" : "\"");
    splices_take(changes, span, &markup);
    text_free(&markup);
}

/* Puts `markup` at `span`, first opening an element that is written as <a/>. */
static void put_inside(splices *changes, const xml_document *document, const xml_element *element,
                       text_span span, const char *markup) {
    if (element->inside != element->end) {
        splices_replace(changes, span, markup);
        return;
    }
    const text_span name = full_name(document, element);
    text_buffer opened = {0};
    text_format(&opened, ">%s</%.*s>", markup, (int)(name.end - name.start),
                document->source + name.start);
    splices_take(changes, (text_span){element->end - strlen("/>"), element->end}, &opened);
    text_free(&opened);
}

void xml_set_text(splices *changes, const xml_document *document, const xml_element *element,
                  const char *text) {
    text_buffer markup = {0};
    xml_add_text(&markup, text);
    const text_span span = {element->inside,
                            element->first ? element->first->start : element->closing};
    put_inside(changes, document, element, span, text_of(&markup));
    changes->failed |= markup.failed;
    text_free(&markup);
}

void xml_append(splices *changes, const xml_document *document, const xml_element *element,
                const char *markup) {
    size_t at = element->closing;
    while (at > element->inside && strchr(SPACE, document->source[at - 1]))
        at--;
    put_inside(changes, document, element, (text_span){at, at}, markup);
}

void xml_declare_utf8(splices *changes, const xml_document *document) {
    const char *source = document->source;
    const size_t blank = strspn(source, SPACE);
    if (blank)
        splices_replace(changes, (text_span){0, blank}, "");
    size_t length = 0;
    const char *name = input_declared_encoding(source + blank, strlen(source + blank), &length);
    if (name && !ascii_is(name, length, "UTF-8")) {
        const size_t start = (size_t)(name - source);
        splices_replace(changes, (text_span){start, start + length}, "UTF-8");
    }
}
