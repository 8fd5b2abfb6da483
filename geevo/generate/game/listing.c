/* Games as rows of the command's result. */
#include "geevo/generate/result.h"

#include "sim/base/number.h"

void games_add_columns(const geevo_generate_options *options, table *graphs) {
    const bool has_other = options->extend || options->rival;
    for (trait which = 0; which < TRAIT_COUNT; which++)
        if (which != TRAIT_STRENGTH || has_other)
            table_add_column(graphs, TRAIT_NAMES[which]);
    table_add_columns(graphs, TABLE_HEADINGS("proven", "summary"));
}

void games_add_row(const game_profile *game, table *graphs) {
    for (trait which = 0; which < TRAIT_COUNT; which++)
        if (which != TRAIT_STRENGTH || !isnan(game->traits[which]))
            table_add_number(graphs, game->traits[which]);
    table_add_flag(graphs, game->tried.is_proven);
    table_add_text(graphs, game->summary);
}

void games_describe(const game_gallery *gallery, table *brief, text_buffer *summaries) {
    static const trait SHOWN[] = {TRAIT_OPTIONS, TRAIT_DEPTH, TRAIT_LOOPS,   TRAIT_LUCK,
                                  TRAIT_SKILL,   TRAIT_SCORE, TRAIT_STRENGTH};
    const size_t shown = COUNT_OF(SHOWN) - !(gallery->before || gallery->rival);
    table_add_columns(brief, TABLE_HEADINGS("file", "nodes"));
    for (size_t i = 0; i < shown; i++)
        table_add_column(brief, TRAIT_NAMES[SHOWN[i]]);
    table_add_column(brief, "best play");
    for (size_t row = 0; row < gallery->games.count; row++) {
        const game_profile *game = &gallery->games.items[row];
        table_add_text(brief, game->name);
        table_add_number(brief, (double)game->tried.economy->nodes.count);
        for (size_t i = 0; i < shown; i++) {
            const double value = game->traits[SHOWN[i]];
            table_add_number(brief, SHOWN[i] == TRAIT_SCORE ? number_shortened(value, 4)
                                                            : round(100 * value) / 100);
        }
        table_add_text(brief, game->tried.is_proven ? "proven" : "best found");
        text_format(summaries, "\n%s%s%s", gallery->games.count > 1 ? game->name : "",
                    gallery->games.count > 1 ? ": " : "", game->summary);
    }
    text_add(summaries, "\n");
}
