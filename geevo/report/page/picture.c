/* An economy's picture in a card of a page. */
#include "geevo/report/page/page.h"

#include "sim/base/number.h"

#include <string.h>

/* The number at that place in the picture's viewBox. */
static double box_number(const xmlNode *svg, int place) {
    const xmlAttr *box = svg ? xmlHasProp(svg, (const xmlChar *)"viewBox") : NULL;
    const char *at = box && box->children ? (const char *)box->children->content : "";
    for (int skipped = 0; skipped < place; skipped++) {
        at += strcspn(at, " ");
        at += strspn(at, " ");
    }
    double number = 0;
    (void)number_scan(at, &number);
    return number;
}

static void leave_out_picture(const page *p, xmlNode *card, const geevo_economy *economy,
                              const geevo_log *why) {
    const size_t count = why ? geevo_log_count(why) : 0;
    const char *cause = count ? geevo_log_message(why, count - 1)->text : "out of memory";
    markup_line(p->m, card, "p", "guide", "The graph is left out: %s.", cause);
    log_warning(p->job->log, ((location){economy->file, 0}), "the report leaves the graph out: %s",
                cause);
}

bool page_add_picture(const page *p, xmlNode *card, const geevo_economy *economy,
                      const picture_options *options, const char *name) {
    text_buffer svg = {0};
    geevo_log *why = log_create_like(p->job->log);
    bool goes_on = true;
    if (picture_draw(economy, PICTURE_SVG, options, &svg, why)) {
        xmlNode *picture =
            markup_graft(p->m, markup_add(p->m, card, "div", "picture"), text_of(&svg));
        markup_set(p->m, picture, "role", "img");
        markup_set(p->m, picture, "aria-label", "The graph of %s", name);
        markup_set(p->m, card, "style", "--width:%.0fpx;--height:%.0fpx",
                   ceil(box_number(picture, 2)), ceil(box_number(picture, 3)));
    } else {
        goes_on = log_goes_on(p->job->log);
        if (goes_on)
            leave_out_picture(p, card, economy, why);
    }
    geevo_log_destroy(why);
    text_free(&svg);
    return goes_on;
}
