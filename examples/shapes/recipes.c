/* A shape of your own: every converter is a recipe of at least two ingredients.
 *
 *   cc -shared -fPIC $(pkg-config --cflags geevo) recipes.c -o recipes.so
 *   geevo generate --sources 3 --pools 6 --converters 3 --fitness recipes.so
 */
#include <geevo/generate.h>

#include <string.h>

static double count_plain_converters(const geevo_outline *outline, void *context) {
    (void)context;
    double plain = 0;
    for (size_t node = 0; node < outline->node_count; node++) {
        size_t inputs = 0;
        for (size_t edge = 0; edge < outline->edge_count; edge++)
            inputs += outline->edges[edge].to == node;
        plain += strcmp(outline->kinds[node], "converter") == 0 && inputs < 2;
    }
    return plain;
}

GEEVO_SHAPE_PLUGIN = {"plain converters", 0, 0, count_plain_converters, NULL};
