/* What the percentiles of fractional amounts cost: the time of a plot as a ratio to that of a
 * trace, and of a percentile as a ratio to that of the mean. On one thread.
 *   bench_bands [POOLS [RUNS]] */
#include "tests/oracle/sketch.h"

#include <geevo/geevo.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { STEPS = 1000, MEASURED_STEPS = 20, MEASURED_RUNS = 5000000, TRIES = 3 };

static geevo_scenario *make_pools(size_t count) {
    text_buffer text = {0};
    text_add(&text, "source s");
    for (size_t i = 0; i < count; i++)
        text_format(&text, "; pool n%zu; s>n%zu formula='uniform(0, 10)'", i, i);
    geevo_scenario *scenario = sketch_scenario(text_of(&text));
    text_free(&text);
    return scenario;
}

/* The least of some tries, up to the text of the plot or of the JSON; infinite on failure. */
static double seconds_for(const geevo_scenario *scenario, const geevo_measure_options *measuring,
                          const geevo_simulation_options *options) {
    double least = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        const clock_t start = clock();
        geevo_outcome *outcome = geevo_command_simulate(scenario, measuring, options, NULL);
        if (outcome && (options->plot ? geevo_outcome_plot(outcome, NULL, NULL)
                                      : geevo_outcome_json(outcome, NULL)))
            least = fmin(least, (double)(clock() - start) / CLOCKS_PER_SEC);
        geevo_outcome_destroy(outcome);
    }
    return least;
}

static void plot_against_trace(size_t pools, uint64_t runs) {
    geevo_scenario *scenario = make_pools(pools);
    geevo_measure_options measuring = geevo_measure_defaults();
    measuring.steps = STEPS;
    measuring.runs = runs;
    measuring.threads = 1;
    geevo_simulation_options tracing = geevo_simulation_defaults();
    geevo_simulation_options plotting = tracing;
    tracing.trace = plotting.plot = true;
    const double trace = seconds_for(scenario, &measuring, &tracing);
    const double plot = seconds_for(scenario, &measuring, &plotting);
    struct rusage usage = {0};
    (void)getrusage(RUSAGE_SELF, &usage);
    printf("%zu pools, %llu runs: a plot takes %.1f times as long as a trace (%.2f s, %ld MB)\n",
           pools, (unsigned long long)runs, plot / trace, plot, usage.ru_maxrss / 1024);
    geevo_scenario_destroy(scenario);
}

static double seconds_to_measure(const char *measure) {
    geevo_scenario *scenario = make_pools(1);
    geevo_measure_options measuring = geevo_measure_defaults();
    measuring.steps = MEASURED_STEPS;
    measuring.runs = MEASURED_RUNS;
    measuring.threads = 1;
    measuring.measures = &measure;
    measuring.measure_count = 1;
    const geevo_simulation_options options = geevo_simulation_defaults();
    const double seconds = seconds_for(scenario, &measuring, &options);
    geevo_scenario_destroy(scenario);
    return seconds;
}

int main(int count, char **arguments) {
    plot_against_trace(count > 1 ? strtoul(arguments[1], NULL, 10) : 100,
                       count > 2 ? strtoull(arguments[2], NULL, 10) : 1000);
    const double percentile = seconds_to_measure("p90(n0)");
    printf("%d runs of %d steps: a percentile takes %.1f times as long as the mean (%.2f s)\n",
           MEASURED_RUNS, MEASURED_STEPS, percentile / seconds_to_measure("mean(n0)"), percentile);
    return 0;
}
