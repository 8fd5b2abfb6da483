/* JSON as a set of constraints, a grammar, a game and a theme, and a small graph made with it. */
#include "tests/fuzz/fuzz.h"

#include <geevo/generate.h>

static void generate(geevo_generate_options options) {
    options.nodes = (geevo_range){2, 12};
    geevo_log *log = geevo_log_create();
    geevo_generator *generator = geevo_generator_create(&options, log);
    geevo_economy *graph = generator ? geevo_generator_next(generator, log) : NULL;
    if (!graph && !geevo_log_count(log))
        fuzz_fail("where there is no graph, the log says why", log, NULL);
    geevo_economy_destroy(graph);
    geevo_generator_destroy(generator);
    geevo_log_destroy(log);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    geevo_generate_options with_constraints = geevo_generate_defaults();
    with_constraints.constraints = fuzz_file(data, size);
    generate(with_constraints);
    geevo_generate_options with_grammar = geevo_generate_defaults();
    with_grammar.method = "grammar";
    with_grammar.grammar = with_constraints.constraints;
    generate(with_grammar);
    geevo_generate_options with_game = geevo_generate_defaults();
    with_game.game = with_constraints.constraints;
    with_game.steps = 3;
    with_game.effort = 0.004;
    with_game.threads = 1;
    generate(with_game);
    with_game.theme = with_game.game;
    with_game.game = "idle";
    generate(with_game);
    return 0;
}
