/* Where nodes are drawn. A layout stays out of the file until the designer moves something. */
#include "geevo/studio/work/workspace.h"

#include "io/picture/picture.h"
#include "sim/base/number.h"

enum { GRID = 10, IN_A_ROW = 6 };
static const position SPACING = {190, 100};
/* The page's nodes have their captions below them, and need more room than a picture's. */
static const position STRETCH = {1.15, 1.35};

static bool given_place(const geevo_economy *economy, size_t node, position *found) {
    const char *x = economy_text(economy, geevo_node(node), "x");
    const char *y = economy_text(economy, geevo_node(node), "y");
    return x && y && number_read(x, &found->x) == NUMBER_READ &&
           number_read(y, &found->y) == NUMBER_READ;
}

static bool known_place(const document *own, const char *id, position *found) {
    return json_unpack(json_object_get(own->places, id), "[F, F]", &found->x, &found->y) == 0;
}

static bool put(const document *own, const char *id, position at) {
    return !json_object_set_new_nocheck(own->places, id, json_pack("[f, f]", at.x, at.y));
}

/* In rows below the others. */
static bool place_newcomers(const document *own, const geevo_economy *economy, position corner) {
    bool ok = true;
    position unused;
    corner = isfinite(corner.x) ? corner : (position){0, 0};
    for (size_t node = 0, count = 0; ok && node < economy->nodes.count; node++) {
        const char *id = economy->nodes.items[node].id;
        if (known_place(own, id, &unused))
            continue;
        const size_t row = count / IN_A_ROW + 1;
        ok = put(own, id,
                 (position){corner.x + SPACING.x * (double)(count % IN_A_ROW),
                            corner.y + SPACING.y * (double)row});
        count++;
    }
    return ok;
}

static bool find_layout(const geevo_economy *economy, layout *found, geevo_log *log) {
    geevo_economy *bare = geevo_economy_copy(economy);
    bool ok = bare && layout_create(found, bare);
    for (size_t node = 0; ok && node < bare->nodes.count; node++)
        ok = geevo_economy_set(bare, geevo_node(node), "x", NULL);
    ok = ok && picture_lay_out(bare, found, log);
    geevo_economy_destroy(bare);
    return ok;
}

/* Nodes without edges, such as parameters, go below the rest. */
static bool lay_out(const document *own, const geevo_economy *economy, geevo_log *log) {
    layout found = {0};
    position corner = {INFINITY, -INFINITY};
    bool ok = find_layout(economy, &found, log) && !json_object_clear(own->places);
    for (size_t end = 0; ok && end < 2 * economy->edges.count; end++) {
        const record *edge = &economy->edges.items[end / 2];
        const size_t node = end % 2 ? edge->to : edge->from;
        const position at = {GRID * round(STRETCH.x * found.centres[node].x / GRID),
                             GRID * round(STRETCH.y * found.centres[node].y / GRID)};
        corner = (position){fmin(corner.x, at.x), fmax(corner.y, at.y)};
        ok = put(own, economy->nodes.items[node].id, at);
    }
    layout_free(&found);
    return ok && place_newcomers(own, economy, (position){corner.x, corner.y + 3 * GRID});
}

bool places_fill(document *own, const geevo_economy *economy, bool afresh, geevo_log *log) {
    position corner = {INFINITY, -INFINITY};
    size_t placed = 0;
    size_t given = 0;
    bool ok = true;
    for (size_t node = 0; ok && node < economy->nodes.count; node++) {
        const char *id = economy->nodes.items[node].id;
        position at;
        const bool is_given = given_place(economy, node, &at);
        if (!is_given && !known_place(own, id, &at))
            continue;
        ok = put(own, id, at);
        corner = (position){fmin(corner.x, at.x), fmax(corner.y, at.y)};
        given += is_given;
        placed++;
    }
    if (afresh || (!given && 2 * placed < economy->nodes.count))
        return ok && lay_out(own, economy, log);
    return ok && place_newcomers(own, economy, corner);
}

bool places_write(const document *own, geevo_economy *economy) {
    bool ok = true;
    for (size_t node = 0; ok && node < economy->nodes.count; node++) {
        position at;
        position given;
        if (!known_place(own, economy->nodes.items[node].id, &at) ||
            (given_place(economy, node, &given) && given.x == at.x && given.y == at.y))
            continue;
        ok = geevo_economy_set(economy, geevo_node(node), "x", number_exact(at.x).text) &&
             geevo_economy_set(economy, geevo_node(node), "y", number_exact(at.y).text);
    }
    return ok;
}
