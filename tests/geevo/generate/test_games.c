/* Evolving games, on a grammar whose best and random play have closed forms. */
#include "tests/geevo/generate/json_text.h"

#include "geevo/generate/game/traits.h"
#include "sim/model/economy.h"

/* In four steps the best player takes blast, jab, blast, jab, and gets 4 + 2 w. The random one
 * blasts with p(t) = (1 - p(t - 1)) / 2, which adds up to 23/16, and gets 8 + 23/16 (w - 2). So of
 * w = 1..6 only 6 has a skill of 1.15. More than 1 energy a step spills, a free blast is an
 * exploit, and one that costs 9 is never used. */
#define BLAST "{'kind': 'converter', 'label': 'blast', 'cooldown': 2}"
#define DUEL                                                                                       \
    "'size': {'min': 6, 'max': 6}, 'start': {'nodes': {'t': 'source',"                             \
    "'e': {'kind': 'pool', 'label': 'energy', 'capacity': 2}, 'c': 'choice',"                      \
    "'j': {'kind': 'converter', 'label': 'jab'}, 's': {'kind': 'Score', 'label': 'score'}},"       \
    "'edges': [['t', 'e', {'weight': '1..3'}], ['c', 'j'], ['e', 'j'], ['j', 's', {'weight': "     \
    "2}]]},"                                                                                       \
    "'roles': {'Score': 'pool'}, 'rules': [{'left': {'nodes': {'e': 'pool', 'c': 'choice', 's': "  \
    "'Score'}}, 'add': ["                                                                          \
    "{'nodes': {'b': " BLAST "}, 'edges': [['c', 'b'], ['b', 's', {'weight': '1..6'}]]},"          \
    "{'nodes': {'b': " BLAST "}, 'edges': [['c', 'b'], ['e', 'b', {'weight': '1..9:8'}], ['b', "   \
    "'s', {'weight': '1..6'}]]}]}]"

typedef struct request {
    json_path grammar;
    geevo_generate_options options;
    geevo_generate_status status;
    geevo_log *log;
} request;

static void start(request *asked, const char *body) {
    *asked = (request){json_path_of("\"geevo.grammar\": 2", body), geevo_generate_defaults(),
                       GEEVO_GENERATE_FAILED, geevo_log_create()};
    asked->options.game = asked->grammar.text;
    asked->options.steps = 4;
    asked->options.effort = 0.1;
}

static void finish(request *asked) {
    require(unlink(asked->grammar.text) == 0);
    geevo_log_destroy(asked->log);
}

static geevo_economy *evolve(request *asked) {
    geevo_generator *generator = geevo_generator_create(&asked->options, asked->log);
    geevo_economy *game = generator ? geevo_generator_next(generator, asked->log) : NULL;
    asked->status = generator ? geevo_generator_status(generator) : GEEVO_GENERATE_FAILED;
    geevo_generator_destroy(generator);
    return game;
}

/* 0 if there is no such edge. */
static double weight_of(const geevo_economy *game, const char *from, const char *to) {
    for (size_t i = 0; i < game->edges.count; i++)
        if (game->edges.items[i].from == geevo_economy_find_node(game, from) &&
            game->edges.items[i].to == geevo_economy_find_node(game, to)) {
            const char *weight = economy_text(game, geevo_edge(i), "weight");
            return weight ? strtod(weight, NULL) : 1;
        }
    return 0;
}

static const char *note_traits(void *context, const geevo_candidates *candidates, double *scores) {
    require(candidates->count == 1 && candidates->value_count == TRAIT_COUNT);
    assert_string_equal(candidates->names[TRAIT_SKILL], "skill");
    memcpy(context, candidates->values, TRAIT_COUNT * sizeof(double));
    *scores = 1;
    return NULL;
}

TEST(the_one_game_that_meets_all_is_found_with_its_traits) {
    double traits[TRAIT_COUNT] = {0};
    const geevo_fitness noting = {GEEVO_FITNESS_VERSION, "noting", NULL, 0, note_traits, traits};
    request asked;
    start(&asked, DUEL);
    asked.options.fitness = &noting;
    for (asked.options.seed = 1; asked.options.seed <= 2; asked.options.seed++) {
        geevo_economy *game = evolve(&asked);
        require(game && weight_of(game, "source", "energy") == 1);
        require(weight_of(game, "energy", "blast") == 1 && weight_of(game, "blast", "score") == 6);
        require(traits[TRAIT_SCORE] == 16 && traits[TRAIT_USES] == 2 && traits[TRAIT_OPTIONS] == 2);
        require(traits[TRAIT_LUCK] == 0 && traits[TRAIT_SPILL] == 0 && traits[TRAIT_DEPTH] == 3);
        assert_near(traits[TRAIT_SKILL], 16 / 13.75, 0.008);
        geevo_economy_destroy(game);
    }
    finish(&asked);
}

static const char *want_twelve(void *context, const geevo_candidates *candidates, double *scores) {
    *scores = 1 - fabs(candidates->measures[0] - 12) / 12;
    return context;
}

TEST(traits_and_a_function_replace_the_default_fitness) {
    static char complaint[] = "no more";
    const char *const measure = "score";
    const char *const any_skill = "trait=skill=0..";
    geevo_fitness twelve = {GEEVO_FITNESS_VERSION, "twelve", &measure, 1, want_twelve, NULL};
    request asked;
    start(&asked, DUEL);
    asked.options.fitness = &twelve;
    asked.options.ranges = &any_skill;
    asked.options.range_count = 1;
    asked.options.play = "maximize score";
    geevo_economy *game = evolve(&asked);
    require(game && weight_of(game, "blast", "score") == 4);
    geevo_economy_destroy(game);
    twelve.context = complaint;
    require(!evolve(&asked) && asked.status == GEEVO_GENERATE_FAILED);
    assert_logged(asked.log, "fitness 'twelve': no more");
    finish(&asked);
}

TEST(what_cannot_be_met_gets_its_reason) {
    static const struct {
        const char *range, *reason;
    } CASES[] = {{"trait=skill=2..", "and not at least 2"},
                 {"trait=uses=3..", "and not at least 3"},
                 {"loops=1..", "has loops 0, and not at least 1"},
                 {"depth=9", "has depth 3"},
                 {"nodes=3", "made nothing with 3 nodes; its start alone has 5"}};
    request asked;
    start(&asked, DUEL);
    asked.options.range_count = 1;
    asked.options.effort = 0.02;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        asked.options.ranges = &CASES[i].range;
        geevo_log_clear(asked.log);
        require(!evolve(&asked) && asked.status == GEEVO_GENERATE_EXHAUSTED);
        assert_logged(asked.log, CASES[i].reason);
    }
    finish(&asked);
}

TEST(no_wiring_is_given_twice) {
    request asked;
    start(&asked, DUEL);
    geevo_generator *generator = geevo_generator_create(&asked.options, asked.log);
    geevo_economy *first = geevo_generator_next(generator, asked.log);
    require(first && !geevo_generator_next(generator, asked.log));
    assert_logged(asked.log, "found no further game");
    geevo_economy_destroy(first);
    geevo_generator_destroy(generator);
    finish(&asked);
}

static bool cancel_soon(void *context, const geevo_progress *progress) {
    (void)progress;
    return ++*(int *)context < 3;
}

TEST(a_search_can_be_cancelled) {
    int calls = 0;
    request asked;
    start(&asked, DUEL);
    geevo_log_set_monitor(asked.log, cancel_soon, &calls);
    require(!evolve(&asked) && asked.status == GEEVO_GENERATE_CANCELLED);
    finish(&asked);
}

#define ANY_RULE "'rules': [{'limit': 0, 'left': {'nodes': {'x': '*'}}, 'add': {}}]"

TEST(a_grammar_that_makes_no_game_is_refused) {
    static const struct {
        const char *body, *message;
    } CASES[] = {
        {"'start': {'nodes': {'a': 'pool'}}," ANY_RULE, "needs a pool with the label \"score\""},
        {"'start': {'nodes': {'a': 'castle'}}," ANY_RULE, "each of its kinds an economy's"},
        {"'size': {'max': 3}, 'start': {'nodes': {'s': {'kind': 'pool', 'label': 'score'}, 'c': "
         "'choice', 'j': 'converter'},"
         "'edges': [['c', 'j'], ['c', 'j'], ['j', 's', {'weight': 'luck'}]]}," ANY_RULE,
         "no generated economy runs"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        request asked;
        start(&asked, CASES[i].body);
        require(!evolve(&asked) && asked.status == GEEVO_GENERATE_FAILED);
        assert_logged(asked.log, CASES[i].message);
        finish(&asked);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_one_game_that_meets_all_is_found_with_its_traits),
        cmocka_unit_test(traits_and_a_function_replace_the_default_fitness),
        cmocka_unit_test(what_cannot_be_met_gets_its_reason),
        cmocka_unit_test(no_wiring_is_given_twice),
        cmocka_unit_test(a_search_can_be_cancelled),
        cmocka_unit_test(a_grammar_that_makes_no_game_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
