/* The key to the graph: each shape and line that its pictures have. */
#include "geevo/report/page/page.h"

#include "io/drawing/palette.h"

#include <string.h>

/* Outlines in a box of 24 by 16. */
static const char *const OUTLINES[KIND_UNKNOWN] = {
    [KIND_SOURCE] = "M12 1L20 15H4Z",
    [KIND_GATE] = "M12 1L19 8L12 15L5 8Z",
    [KIND_POOL] = "M5 8a7 7 0 1 0 14 0a7 7 0 1 0 -14 0",
    [KIND_FIXED_POOL] = "M5 8a7 7 0 1 0 14 0a7 7 0 1 0 -14 0M8 8a4 4 0 1 0 8 0a4 4 0 1 0 -8 0",
    [KIND_CONVERTER] = "M6 1L19 8L6 15Z",
    [KIND_DRAIN] = "M4 1H20L12 15Z",
    [KIND_PARAMETER] = "M5 3H19a4 4 0 0 1 4 4V9a4 4 0 0 1 -4 4H5a4 4 0 0 1 -4 -4V7a4 4 0 0 1 4 -4",
    [KIND_TABLE] = "M1 2H18L23 7V14H1ZM18 2V7H23",
    [KIND_SHEET] = "M1 2H18L23 7V14H1ZM18 2V7H23",
    [KIND_REGISTER] = "M1 3H23V13H1Z",
    [KIND_CHOICE] = "M8 1H16L20 8L16 15H8L4 8Z",
    [KIND_END] = "M5 1H19V15H5ZM8 4H16V12H8Z",
};

static const char LINE[] = "M1 8H23";

/* An entry of the key. It is shown if a group of a picture has both classes. */
typedef struct mark {
    const char *part, *class_name, *words, *outline, *colour, *dashes;
} mark;

static const mark MARKS[] = {
    {"node", "rows", "one for each row of a sheet", "M4 5H15V15H4ZM7 5V3H18V13H15M10 3V1H21V11H18",
     PALETTE_EDGE, NULL},
    {"edge", "flow", "resources", LINE, PALETTE_EDGE, NULL},
    {"edge", "state", "modifier, condition, trigger or input", LINE, PALETTE_EDGE, "5 2"},
    {"edge", "option", "an option of a choice", LINE, PALETTE_EDGE, "5 2"},
    {"node", "joint", "a connection's number that another acts on", "M0 8H6V3H18V13H6V8M18 8H24",
     PALETTE_EDGE, NULL},
    {"edge", "dead", "carries nothing", LINE, PALETTE_EDGE, "1 4"},
    {"node", "dead", "never acts", "M5 1H19V15H5Z", PALETTE_EDGE, "3 2"},
    {"edge", "starved", "often too little to fire", LINE, PALETTE_ALARM, NULL},
    {"edge", "changed", "changed", LINE, PALETTE_CHANGE, NULL},
};

static bool has_class(const xmlNode *element, const char *name) {
    const xmlAttr *classes = xmlHasProp(element, (const xmlChar *)"class");
    const char *at = classes && classes->children ? (const char *)classes->children->content : "";
    for (size_t length = 0; *at; at += length + strspn(at + length, " ")) {
        length = strcspn(at, " ");
        if (length == strlen(name) && strncmp(at, name, length) == 0)
            return true;
    }
    return false;
}

static bool is_drawn(xmlNode *pictures, const char *part, const char *name) {
    for (xmlNode *at = pictures; at; at = markup_following(at))
        if (has_class(at, part) && has_class(at, name) &&
            (!has_class(at, "joint") || strcmp(name, "joint") == 0))
            return true;
    return false;
}

static xmlNode *add_key(markup *m, xmlNode *legend, const char *words, const char *outline,
                        paint colours) {
    xmlNode *item = markup_add(m, legend, "li", NULL);
    xmlNode *icon = markup_add(m, item, "svg", NULL);
    markup_set(m, icon, "viewBox", "0 0 24 16");
    markup_set(m, icon, "aria-hidden", "true");
    xmlNode *path = markup_add(m, icon, "path", NULL);
    markup_set(m, path, "d", "%s", outline);
    markup_set(m, path, "fill", "%s", colours.fill);
    markup_set(m, path, "stroke", "%s", colours.outline);
    markup_text(m, item, "%s", words);
    return path;
}

void section_legend(const page *p, xmlNode *legend, xmlNode *pictures) {
    markup *m = p->m;
    for (node_kind kind = 0; kind < KIND_UNKNOWN; kind++)
        if (is_drawn(pictures, "node", kind_name(kind)))
            add_key(m, legend, kind == KIND_FIXED_POOL ? "fixed pool" : kind_name(kind),
                    OUTLINES[kind], palette_of_kind(kind));
    for (const mark *at = MARKS; at < MARKS + COUNT_OF(MARKS); at++) {
        if (!is_drawn(pictures, at->part, at->class_name))
            continue;
        xmlNode *path = add_key(m, legend, at->words, at->outline, (paint){"none", at->colour});
        if (at->dashes)
            markup_set(m, path, "stroke-dasharray", "%s", at->dashes);
    }
}
