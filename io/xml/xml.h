/* XML read safely by libxml2: no entities, no DTD, no network. Each element knows its line and
 * its bytes, so that a writer can change a few of them (splice.h) and keep the rest. */
#ifndef IO_XML_XML_H
#define IO_XML_XML_H

#include "io/file/splice.h"
#include "sim/base/log.h"

enum { XML_MAX_DEPTH = 200, XML_MAX_ATTRIBUTES = 200, XML_MAX_ELEMENTS = 4000000 };

typedef struct xml_attribute {
    const char *name; /* with its prefix */
    const char *value;
} xml_attribute;

typedef struct xml_element {
    const char *name; /* without its prefix */
    const char *text; /* what stands directly inside, CDATA included; never NULL */
    struct xml_element *parent, *first, *next;
    const xml_attribute *attributes;
    uint32_t attribute_count;
    uint32_t line;
    /* Offsets of <a>, of what follows it, of </a>, and of what follows that. For <a/> the last
     * three are equal. */
    uint32_t start, inside, closing, end;
} xml_element;

typedef struct xml_document {
    const char *source;
    const xml_element *root;
    arena memory;
} xml_document;

/* `text` is from input_decode and must outlive the document, which is to be freed in any case. */
bool xml_parse(xml_document *document, const char *text, const char *file, geevo_log *log);

/* The elements, all children of one kind of parent, that make up most of a long document. */
typedef struct xml_records {
    const char *parent, *name;
    /* The record lasts only for the call. False, after logging an error, ends the parsing. */
    bool (*take)(void *context, const xml_element *record);
    void *context;
} xml_records;

/* As xml_parse, but each record is handed over as it ends, and left out of the tree. The document
 * may have twice as many elements. */
bool xml_stream(xml_document *document, const char *text, const char *file,
                const xml_records *records, geevo_log *log);
void xml_free(xml_document *document);
/* Whether the first element of `text` has this name, found without parsing. */
bool xml_root_is(const char *text, const char *name);

/* Names match in any letter case. `element` may be NULL, and then so is the answer. */
bool xml_is(const xml_element *element, const char *name);
const char *xml_get(const xml_element *element, const char *attribute);
const xml_element *xml_child(const xml_element *element, const char *name);
/* The next element below `top` in document order, or NULL. */
const xml_element *xml_following(const xml_element *element, const xml_element *top);

bool xml_holds(uint32_t character);
/* Append text as content, or as a value between quotes. What XML cannot hold is dropped. */
void xml_add_text(text_buffer *out, const char *text);
void xml_add_value(text_buffer *out, const char *text);

/* Changes to a document, to be applied to its source by splices_apply. */
void xml_set_attribute(splices *changes, const xml_document *document, const xml_element *element,
                       const char *name, const char *value);
/* Replaces the text before the first child. */
void xml_set_text(splices *changes, const xml_document *document, const xml_element *element,
                  const char *text);
/* Adds markup after the last child. Once only for an element written as <a/>. */
void xml_append(splices *changes, const xml_document *document, const xml_element *element,
                const char *markup);
/* Makes the declaration true of what is written: first in the file, and UTF-8. */
void xml_declare_utf8(splices *changes, const xml_document *document);
/* The element's prefix with its colon; empty when it has none. */
text_span xml_prefix(const xml_document *document, const xml_element *element);

#endif
