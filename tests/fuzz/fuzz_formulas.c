/* A text as a measure, as a goal, and as the weight of each kind of edge. */
#include "tests/fuzz/fuzz.h"

#include "io/file/ascii.h"
#include "sim/base/memory.h"

/* Such a goal would open a file that the input names. */
static bool follows_a_file(const char *text) {
    while (*text && !ascii_starts(text, "follows"))
        text++;
    return *text != '\0';
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const edges[] = {"mine:gold", "gold:buy", "buy:roll", "roll:gems"};
    text_buffer text = {0};
    text_add_slice(&text, (const char *)data, size);
    geevo_scenario *scenario = fuzz_sample_scenario();
    fuzz_simulate(scenario, text_of(&text));
    if (!follows_a_file(text_of(&text)))
        fuzz_judge(scenario, text_of(&text));
    if (geevo_scenario_set(scenario, edges[size % COUNT_OF(edges)], text_of(&text), NULL))
        fuzz_simulate(scenario, NULL);
    geevo_scenario_destroy(scenario);
    text_free(&text);
    return 0;
}
