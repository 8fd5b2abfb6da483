/* The engine's speed as ratios from one run: against the plain stepper, against economies written
 * out by hand, on two threads, and at ten times the size. Run it from the top of the source tree.
 * Name sections (memory, stepper, hand, jumps, threads, scaling) to run only those. */
#include "sim/engine/isa.h"
#include "tests/oracle/by_hand.h"
#include "tests/oracle/random_economy.h"
#include "tests/oracle/stepper.h"
#include "tests/oracle/trial.h"

#include "sim/compile/compile.h"

#include <gsl/gsl_sort.h>

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

enum { STEPS = 30, TRIES = 3, TURNS = 11, ECONOMIES = 21 };

static const char ARCHER[] = "examples/archer.graphml";

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double cpu_seconds(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

typedef struct workload {
    const geevo_scenario *scenario;
    int64_t steps;
    uint64_t runs;
    unsigned threads; /* 0: one thread, timed by the processor's clock and not the wall's */
} workload;

/* Compiling and all statistics of every pool count. */
static double engine_seconds_once(workload job) {
    const clockid_t clock = job.threads ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID;
    geevo_simulate_options options = geevo_simulate_defaults();
    options.runs = job.runs;
    options.threads = job.threads ? job.threads : 1;
    const double start = seconds_on(clock);
    geevo_program *program = trial_compile(job.scenario, job.steps, false);
    geevo_results *results = geevo_simulate(program, &options, NULL);
    if (!results)
        abort();
    geevo_results_destroy(results);
    geevo_program_destroy(program);
    return seconds_on(clock) - start;
}

static double engine_seconds(workload job) {
    double best = INFINITY;
    for (int i = 0; i < TRIES; i++)
        best = fmin(best, engine_seconds_once(job));
    return best;
}

static void print_median(const char *title, double ratios[TURNS]) {
    gsl_sort(ratios, 1, TURNS);
    printf("  %-34s %7.2f x   (median of %d, from %.2f to %.2f)\n", title, ratios[TURNS / 2], TURNS,
           ratios[0], ratios[TURNS - 1]);
}

/* The two take turns, so that a host whose speed wanders treats them alike. */
static void print_time_ratio(const char *title, workload slow, workload quick) {
    double ratios[TURNS];
    for (int i = 0; i < TURNS; i++)
        ratios[i] = engine_seconds_once(slow) / engine_seconds_once(quick);
    print_median(title, ratios);
}

/* The stepper keeps neither ledger nor statistics. */
static double stepper_seconds(workload job) {
    double best = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        const double start = cpu_seconds();
        for (size_t member = 0; member < geevo_scenario_count(job.scenario); member++) {
            stepper *plain = stepper_create(rules_of(job.scenario, member), member, false);
            for (uint64_t run = 1; run <= job.runs; run++) {
                stepper_start(plain, 1, run);
                for (int64_t step = 0; step < job.steps && !stepper_ended(plain); step++)
                    stepper_step(plain);
            }
            stepper_destroy(plain);
        }
        best = fmin(best, cpu_seconds() - start);
    }
    return best;
}

/* In run-steps a second. */
typedef struct rates {
    double engine, stepper;
} rates;

static rates race(const geevo_scenario *scenario, int64_t steps, uint64_t stepper_runs) {
    const workload few = {scenario, steps, stepper_runs, 0};
    const workload many = {scenario, steps, 20 * stepper_runs, 0};
    return (rates){(double)many.runs * (double)steps / engine_seconds(many),
                   (double)few.runs * (double)steps / stepper_seconds(few)};
}

static void race_files(const char *title, const char *const *files, int64_t steps, uint64_t runs) {
    geevo_scenario *scenario = geevo_scenario_create();
    for (; *files; files++)
        sketch_add(scenario, *files, NULL);
    const rates found = race(scenario, steps, runs);
    printf("  %-34s %7.1f x   (%.0f against %.1f million run-steps a second)\n", title,
           found.engine / found.stepper, found.engine / 1e6, found.stepper / 1e6);
    geevo_scenario_destroy(scenario);
}

/* An economy without draws is run only once by the engine, so those are passed over. */
static void race_random(const char *title, richness level) {
    double ratios[ECONOMIES];
    text_buffer sketch = {0};
    size_t count = 0;
    for (uint64_t seed = 0; count < ECONOMIES; seed++) {
        random_economy_with(false, seed, level, 20, &sketch);
        geevo_scenario *scenario = sketch_scenario(text_of(&sketch));
        geevo_program *program = trial_compile(scenario, STEPS, false);
        if (program_is_random(program)) {
            const rates found = race(scenario, STEPS, 1000);
            ratios[count++] = found.engine / found.stepper;
        }
        geevo_program_destroy(program);
        geevo_scenario_destroy(scenario);
    }
    text_free(&sketch);
    gsl_sort(ratios, 1, ECONOMIES);
    printf("  %-34s %7.1f x   (median of %d, from %.1f to %.1f)\n", title, ratios[ECONOMIES / 2],
           ECONOMIES, ratios[0], ratios[ECONOMIES - 1]);
}

static void against_the_stepper(void) {
    static const char *const classes[] = {
        "examples/classes/warrior.graphml", "examples/classes/rogue.graphml",
        "examples/classes/wizard.graphml",  "examples/classes/ranger.graphml",
        "examples/classes/warlock.graphml", NULL};
    puts("Against the plain stepper, on one core");
    race_files("archer", (const char *[]){ARCHER, NULL}, STEPS, 50000);
    race_random("20 nodes, constant weights", RICH_CONSTANT);
    race_random("20 nodes, every mechanic", RICH_FRACTIONAL);
    race_files("gacha pity", (const char *[]){"examples/gacha_pity.graphml", NULL}, 90, 10000);
    race_files("pity by rarity", (const char *[]){"examples/rarity_pity.graphml", NULL}, 90, 3000);
    race_files("five classes", classes, 120, 1000);
    race_files("duel", (const char *[]){"examples/duel.graphml", NULL}, STEPS, 20000);
    race_files("free to play", (const char *[]){"examples/free_to_play.graphml", NULL}, 720, 500);
}

static void race_by_hand(hand_economy which, uint64_t runs) {
    const hand_source *source = &HAND_SOURCES[which];
    geevo_scenario *scenario = sketch_scenario(source->file);
    geevo_program *program = trial_compile(scenario, source->steps, false);
    const double mean = trial_measure(scenario, source->steps, runs, source->pool).value;
    const double millions = 1e-6 * (double)runs * (double)source->steps;
    double engine[TURNS], by_hand[TURNS], shares[TURNS];
    for (int i = 0; i < TURNS; i++) {
        const double start = cpu_seconds();
        if (fabs(hand_mean(which, program, runs) - mean) > 1e-6 * mean) {
            printf("The %s by hand and the engine disagree.\n", source->title);
            exit(EXIT_FAILURE);
        }
        by_hand[i] = millions / (cpu_seconds() - start);
        engine[i] = millions / engine_seconds_once((workload){scenario, source->steps, runs, 0});
        shares[i] = engine[i] / by_hand[i];
    }
    print_median(source->title, shares);
    gsl_sort(engine, 1, TURNS);
    gsl_sort(by_hand, 1, TURNS);
    printf("  %47s%.0f against %.0f million run-steps a second\n", "", engine[TURNS / 2],
           by_hand[TURNS / 2]);
    geevo_program_destroy(program);
    geevo_scenario_destroy(scenario);
}

static void against_hand_code(void) {
    static const uint64_t blocks[HAND_IDLE] = {40000, 40000, 8000, 16000, 8000};
    puts("Against the same economy written out by hand, which only sums up one pool");
    for (hand_economy which = 0; which < HAND_ECONOMY_COUNT; which++)
        race_by_hand(which, which == HAND_IDLE ? 1 : blocks[which] * HAND_BLOCK);
}

static double seconds_in_single_steps(const geevo_scenario *scenario, int64_t steps) {
    const double start = cpu_seconds();
    geevo_program *program = trial_compile(scenario, steps, false);
    geevo_run *run = geevo_run_create(program, 1, 1, NULL);
    while (geevo_run_current_step(run) < steps)
        if (!geevo_run_step(run, NULL))
            abort();
    geevo_run_destroy(run);
    geevo_program_destroy(program);
    return cpu_seconds() - start;
}

static void jumps(void) {
    enum { WEEK = 604800 };
    geevo_scenario *scenario = sketch_scenario("examples/sheets/idle/idle.dot");
    const double jumping = engine_seconds((workload){scenario, WEEK, 1, 0});
    puts("Jumps against single steps");
    printf("  %-34s %7.1f x   (%.3f s)\n", "a week of the idle game's sheets",
           seconds_in_single_steps(scenario, WEEK) / jumping, jumping);
    geevo_scenario_destroy(scenario);
}

static void *run_half(void *job) {
    engine_seconds_once(*(const workload *)job);
    return NULL;
}

/* What two cores of this host give when they share nothing. */
static double seconds_in_separate_halves(workload job) {
    job.runs /= 2;
    const double start = seconds_on(CLOCK_MONOTONIC);
    pthread_t other;
    if (pthread_create(&other, NULL, run_half, &job) != 0)
        abort();
    run_half(&job);
    pthread_join(other, NULL);
    return seconds_on(CLOCK_MONOTONIC) - start;
}

static void two_threads_on(const char *file, uint64_t runs) {
    geevo_scenario *scenario = sketch_scenario(file);
    const workload alone = {scenario, STEPS, runs, 1};
    double shared[TURNS];
    double separate[TURNS];
    for (int i = 0; i < TURNS; i++) {
        const double one = engine_seconds_once(alone);
        shared[i] = one / engine_seconds_once((workload){scenario, STEPS, runs, 2});
        separate[i] = one / seconds_in_separate_halves(alone);
    }
    print_median(file, shared);
    print_median("  as two separate halves", separate);
    geevo_scenario_destroy(scenario);
}

static void two_threads(void) {
    puts("Two threads against one, by the wall clock");
    two_threads_on(ARCHER, 50000000);
    two_threads_on("examples/classes/wizard.graphml", 10000000);
}

/* Four nodes to a stage, each stage fed by the one before and by a source of its own. */
static geevo_scenario *chain_of(int stages) {
    text_buffer sketch = {0};
    for (int i = 0; i < stages; i++) {
        text_format(&sketch, "source s%d; gate g%d; pool p%d; converter c%d;", i, i, i, i);
        text_format(&sketch, "s%d>g%d; g%d>p%d 3; g%d>p0 1; p%d>c%d 2;", i, i, i, i, i, i, i);
        if (i > 0)
            text_format(&sketch, "c%d>p%d;", i - 1, i);
    }
    geevo_scenario *scenario = sketch_scenario(text_of(&sketch));
    text_free(&sketch);
    return scenario;
}

static void ten_times_the_nodes(int nodes, uint64_t runs) {
    geevo_scenario *small = chain_of(nodes / 4);
    geevo_scenario *large = chain_of(10 * nodes / 4);
    char title[40];
    snprintf(title, sizeof title, "nodes, from %d", nodes);
    print_time_ratio(title, (workload){large, STEPS, runs, 0}, (workload){small, STEPS, runs, 0});
    geevo_scenario_destroy(small);
    geevo_scenario_destroy(large);
}

static void scaling(void) {
    geevo_scenario *chain = chain_of(10);
    const workload base = {chain, STEPS, 200000, 0};
    puts("The time for ten times as much, from 40 nodes and 30 steps");
    print_time_ratio("runs", (workload){chain, STEPS, 10 * base.runs, 0}, base);
    print_time_ratio("steps", (workload){chain, 10 * base.steps, base.runs, 0}, base);
    ten_times_the_nodes(40, base.runs);
    ten_times_the_nodes(400, base.runs / 10);
    ten_times_the_nodes(4000, base.runs / 20);
    geevo_scenario_destroy(chain);
}

static double peak_megabytes_after(const char *source, int64_t steps, uint64_t runs) {
    geevo_scenario *scenario = sketch_scenario(source);
    geevo_program *program = trial_compile(scenario, steps, false);
    geevo_results_destroy(trial_simulate(program, 1, runs));
    geevo_program_destroy(program);
    geevo_scenario_destroy(scenario);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static void memory(void) {
    const char *all_different = "source s; pool x; s>x 'uniform(0, 1000)'";
    puts("Peak memory of the process");
    printf("  %-34s %7.1f MB\n", "archer, 100,000 runs",
           peak_megabytes_after(ARCHER, STEPS, 100000));
    printf("  %-34s %7.1f MB\n", "archer, 100 million runs",
           peak_megabytes_after(ARCHER, STEPS, 100000000));
    printf("  %-34s %7.1f MB\n", "100 million different amounts",
           peak_megabytes_after(all_different, 2, 100000000));
}

int main(int count, char **arguments) {
    /* Memory comes first, because its peak never falls. */
    static const struct {
        const char *name;
        void (*run)(void);
    } sections[] = {{"memory", memory},          {"stepper", against_the_stepper},
                    {"hand", against_hand_code}, {"jumps", jumps},
                    {"threads", two_threads},    {"scaling", scaling}};
    printf("Vector instructions: %s\n", isa_name(isa_chosen()));
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        bool wanted = count == 1;
        for (int k = 1; k < count; k++)
            wanted |= strcmp(arguments[k], sections[i].name) == 0;
        if (wanted)
            sections[i].run();
    }
    return EXIT_SUCCESS;
}
