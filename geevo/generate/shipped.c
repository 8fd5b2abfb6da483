#include "geevo/generate/shipped.h"

#include "sim/base/memory.h"
#include "sim/base/text.h"

extern const char constraints_paper_json[], constraints_set1_json[], constraints_set2_json[],
    constraints_set3_json[], constraints_set4_json[], constraints_set5_json[],
    constraints_skill_tree_json[], constraints_dungeon_json[];
extern const char grammar_economy_json[], grammar_dungeon_json[];
extern const char game_crafting_json[], game_idle_json[], game_class_json[], game_loot_json[];
extern const char theme_fantasy_json[], theme_space_json[], theme_pirate_json[];

static const shipped_file CONSTRAINTS[] = {
    {"paper", constraints_paper_json},
    {"set1", constraints_set1_json},
    {"set2", constraints_set2_json},
    {"set3", constraints_set3_json},
    {"set4", constraints_set4_json},
    {"set5", constraints_set5_json},
    {"skill-tree", constraints_skill_tree_json},
    {"dungeon", constraints_dungeon_json},
};

static const shipped_file GRAMMARS[] = {
    {"economy", grammar_economy_json},
    {"dungeon", grammar_dungeon_json},
};

static const shipped_file GAMES[] = {
    {"crafting", game_crafting_json},
    {"idle", game_idle_json},
    {"class", game_class_json},
    {"loot", game_loot_json},
};

static const shipped_file THEMES[] = {
    {"fantasy", theme_fantasy_json},
    {"space", theme_space_json},
    {"pirate", theme_pirate_json},
};

const shelf SHIPPED_CONSTRAINTS = {"set of constraints", CONSTRAINTS, COUNT_OF(CONSTRAINTS)};
const shelf SHIPPED_GRAMMARS = {"grammar", GRAMMARS, COUNT_OF(GRAMMARS)};
const shelf SHIPPED_GAMES = {"game", GAMES, COUNT_OF(GAMES)};
const shelf SHIPPED_THEMES = {"theme", THEMES, COUNT_OF(THEMES)};

const shipped_file *shelf_find(const shelf *shipped, const char *name) {
    for (size_t i = 0; i < shipped->count; i++)
        if (text_is_word(name, shipped->files[i].name))
            return &shipped->files[i];
    return NULL;
}
