/* Generated games: a table of their traits, and for each its picture and what its options do. */
#include "geevo/generate/game/profile.h"
#include "geevo/report/page/page.h"
#include "io/graphviz/graphviz.h"
#include "sim/base/number.h"
#include "sim/base/path.h"

enum { DIGITS = 3 };

static const char *name_of(const page *p, const game_profile *game) {
    return text_same(game->name, "-") ? "economy" : page_hide_paths(p, path_base(game->name));
}

static const char *as_percent(const page *p, double share) {
    return markup_phrase(p->m, "%.0f%%", 100 * share);
}

static void write_answer(const page *p, const game_gallery *gallery) {
    const size_t count = gallery->games.count;
    size_t proven = 0;
    size_t without_exploit = 0;
    for (size_t place = 0; place < count; place++) {
        const game_profile *game = &gallery->games.items[place];
        proven += game->tried.is_proven;
        without_exploit += game->tried.exploits == 0;
    }
    xmlNode *answer = page_answer(p);
    if (gallery->before)
        markup_text(p->m, answer, "%zu addition%s to %s.", count, plural((double)count),
                    gallery->before->file ? page_hide_paths(p, gallery->before->file)
                                          : "the economy");
    else if (gallery->rival)
        markup_text(p->m, answer, "%zu rival%s of %s.", count, plural((double)count),
                    *gallery->rival ? page_hide_paths(p, gallery->rival) : "the economy");
    else
        markup_text(p->m, answer, "%zu %s game%s.", count, page_hide_paths(p, gallery->title),
                    plural((double)count));
    markup_text(p->m, page_detail(p),
                "The figures are from %s for each. Best play is proven for %zu of %zu%s. Exploits "
                "are ruled out in %zu.",
                figure_count((double)gallery->games.items->tried.runs, "fresh run").text, proven,
                count, proven < count ? ", and otherwise the best that was found" : "",
                without_exploit);
}

static void write_overview(const page *p, const game_gallery *gallery) {
    const char *const *headings =
        HEADINGS("Game", gallery->before ? ">New nodes" : ">Nodes",
                 gallery->before ? ">New options" : ">Options", ">Depth", ">Loops", ">Luck",
                 ">Skill", ">Spill", ">Score", "Best play");
    html_table t = html_add_table(p->m, html_open_section(p->m, "overview"), TABLE_LONG, headings);
    for (size_t i = 0; i < gallery->games.count; i++) {
        const game_profile *game = &gallery->games.items[i];
        const double *traits = game->traits;
        markup_set(p->m, markup_line(p->m, html_cell(&t, ""), "a", NULL, "%s", name_of(p, game)),
                   "href", "#game-%zu", i + 1);
        html_number_cell(&t, (double)(game->tried.economy->nodes.count - game->kept_nodes));
        html_number_cell(&t, traits[TRAIT_OPTIONS]);
        html_number_cell(&t, traits[TRAIT_DEPTH]);
        html_number_cell(&t, traits[TRAIT_LOOPS]);
        html_cell(&t, as_percent(p, traits[TRAIT_LUCK]));
        html_cell(&t, markup_phrase(p->m, "%.2f", traits[TRAIT_SKILL]));
        html_cell(&t, as_percent(p, traits[TRAIT_SPILL]));
        html_number_cell(&t, number_shortened(traits[TRAIT_SCORE], DIGITS + 1));
        html_cell(&t, game->tried.is_proven ? "proven" : "best found");
    }
}

static size_t far_end(const record *edge, bool is_input) {
    return is_input ? edge->from : edge->to;
}

static bool carries_at(const trial *tried, size_t index, size_t node, bool is_input) {
    const record *edge = &tried->economy->edges.items[index];
    return far_end(edge, !is_input) == node && tried->nodes[edge->from].kind != KIND_CHOICE &&
           tried->carried[index] > 0;
}

/* What goes into a gate is told by where it comes out. */
static void add_amounts(const trial *tried, size_t node, bool is_input, double per_use,
                        text_buffer *out) {
    for (size_t i = 0; i < tried->economy->edges.count; i++) {
        if (!carries_at(tried, i, node, is_input))
            continue;
        const size_t far = far_end(&tried->economy->edges.items[i], is_input);
        const double moved = tried->carried[i] * per_use;
        if (!is_input && tried->nodes[far].kind == KIND_GATE && tried->nodes[far].received > 0)
            add_amounts(tried, far, false, moved / tried->nodes[far].received, out);
        else
            text_format(out, "%s%s %s", out->length ? ", " : "",
                        figure_of(number_shortened(moved, moved < 10 ? 2 : DIGITS)).text,
                        economy_label(tried->economy, far));
    }
}

static void add_actor(const page *p, html_table *t, const game_profile *game, size_t node) {
    const trial *tried = &game->tried;
    const node_trial *own = &tried->nodes[node];
    const char *about = economy_text(tried->economy, geevo_node(node), "description");
    xmlNode *name = html_cell(t, "");
    markup_line(p->m, name, "span", game->kept_nodes && node >= game->kept_nodes ? "moved" : NULL,
                "%s", economy_label(tried->economy, node));
    if (about || !own->is_option)
        markup_line(p->m, name, "small", "soft", "%s", about ? about : "acts by itself");
    for (int is_input = 1; is_input >= 0; is_input--) {
        text_buffer amounts = {0};
        if (own->fired > 0)
            add_amounts(tried, node, is_input, 1 / own->fired, &amounts);
        html_cell(t, markup_keep(p->m, &amounts));
    }
    html_cell(t, markup_phrase(p->m, "%.1f", own->fired));
    html_cell(t, markup_phrase(p->m, "%.1f", own->fired_at_random));
}

static void write_actors(const page *p, xmlNode *card, const game_profile *game) {
    const char *const *headings =
        HEADINGS("Action", "Takes", "Gives", ">Best play's uses", ">Random play's");
    html_table t = html_add_table(p->m, card, TABLE_SHORT, headings);
    for (int is_option = 1; is_option >= 0; is_option--)
        for (size_t node = 0; node < game->tried.economy->nodes.count; node++) {
            const node_trial *own = &game->tried.nodes[node];
            if (own->is_option == is_option &&
                (own->kind == KIND_CONVERTER || own->kind == KIND_SOURCE))
                add_actor(p, &t, game, node);
        }
}

static void write_figures(const page *p, xmlNode *card, const game_profile *game) {
    const trial *tried = &game->tried;
    xmlNode *line = markup_line(p->m, card, "p", "guide",
                                "%s scores %s, and random play %s: skill %.2f, luck %s.",
                                tried->is_proven ? "Best play" : "The best play found",
                                figure_of(number_shortened(tried->best.value, DIGITS + 1)).text,
                                figure_of(number_shortened(tried->random.value, DIGITS + 1)).text,
                                game->traits[TRAIT_SKILL], as_percent(p, game->traits[TRAIT_LUCK]));
    if (!game->kept_nodes && !isnan(game->traits[TRAIT_STRENGTH]))
        markup_text(p->m, line, " That is %.1f%% of its rival's score.",
                    100 * game->traits[TRAIT_STRENGTH]);
}

static bool write_game(const page *p, xmlNode *body, const game_gallery *gallery, size_t index) {
    const game_profile *game = &gallery->games.items[index];
    const picture_options options = {.before = gallery->before,
                                     .embedded = true,
                                     .hides_preferences = true,
                                     .id_prefix = markup_phrase(p->m, "g%zu-", index + 1)};
    xmlNode *card = markup_add(p->m, body, "div", "card game fitted");
    markup_set(p->m, card, "id", "game-%zu", index + 1);
    markup_line(p->m, card, "h3", NULL, "%s", name_of(p, game));
    markup_line(p->m, card, "p", NULL, "%s", game->summary);
    write_figures(p, card, game);
    const bool goes_on = page_add_picture(p, card, game->tried.economy, &options, name_of(p, game));
    write_actors(p, card, game);
    return goes_on;
}

bool section_gallery(const page *p, const game_gallery *gallery) {
    write_answer(p, gallery);
    write_overview(p, gallery);
    xmlNode *body = html_open_section(p->m, "games");
    xmlNode *legend = markup_add(p->m, body, "ul", NULL);
    bool goes_on = true;
    graphviz_begin_jobs();
    for (size_t i = 0; goes_on && i < gallery->games.count; i++)
        goes_on = write_game(p, body, gallery, i);
    graphviz_end_jobs();
    section_legend(p, legend, body);
    /* The frame's own key goes with the section that a gallery leaves hidden. */
    markup_set(p->m, legend, "id", "legend");
    return goes_on;
}
