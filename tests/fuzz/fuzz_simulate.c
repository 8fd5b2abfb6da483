/* Checking and simulating whatever was read. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    geevo_economy *economy = fuzz_read(data, size);
    geevo_scenario *scenario = economy ? fuzz_scenario(economy) : NULL;
    if (scenario)
        fuzz_check_and_simulate(scenario);
    geevo_scenario_destroy(scenario);
    geevo_economy_destroy(economy);
    return 0;
}
