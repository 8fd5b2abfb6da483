#include "tests/oracle/random_economy.h"

#include "sim/base/memory.h"
#include "sim/base/rng.h"
#include "sim/model/kind.h"

#include <stdlib.h>
#include <string.h>

enum { REGISTERS = 2, CHOICES = 2 };

typedef struct drafted_node {
    node_kind kind;
    const char *mode;
    size_t inputs, outputs;
    bool has_else, repeats_all;
    size_t choice; /* whose option it is, from 1 */
} drafted_node;

typedef struct draft {
    rng source;
    richness level;
    bool is_large; /* has amounts around the limits of the lanes, and no gate that draws singly */
    drafted_node *nodes;
    size_t size;
    size_t registers; /* that formulas may read so far */
    bool on_gate;     /* the formula at hand may read `misses` */
    bool is_foreseen; /* it may roll no dice, as a player must know its value */
    bool has_players, has_no_draws;
    bool picks_all[CHOICES + 1]; /* the choice has `repeat = all` */
    text_buffer *out;
} draft;

static size_t below(draft *plan, size_t count) {
    return (size_t)(rng_bits(&plan->source) % count);
}

/* Never true in an economy of constants. */
static bool sometimes(draft *plan, size_t one_in) {
    return plan->level > RICH_CONSTANT && below(plan, one_in) == 0;
}

#define ONE_OF(plan, choices) (choices)[below(plan, COUNT_OF(choices))]

static bool rolls(const char *shape) {
    return strstr(shape, "d3") || strstr(shape, "d4") || strstr(shape, "d6") ||
           strstr(shape, "uniform") || strstr(shape, "normal");
}

static const char *allowed_shape(draft *plan, const char *const *shapes, size_t count) {
    const char *shape = shapes[below(plan, count)];
    const bool may_roll = !plan->is_foreseen && !plan->has_no_draws;
    return !may_roll && rolls(shape) ? allowed_shape(plan, shapes, count) : shape;
}

#define SHAPE_OF(plan, shapes) allowed_shape(plan, shapes, COUNT_OF(shapes))

static void add_number(draft *plan) {
    static const char *const fractions[] = {"0.1", "0.25", "0.7", "1.5", "2.3", "0.333"};
    static const char *const large[] = {"17",    "40",        "255",       "300",
                                        "70000", "200000000", "2147483647"};
    if (plan->is_large && below(plan, 3) == 0)
        text_add(plan->out, ONE_OF(plan, large));
    else if (plan->level >= RICH_FRACTIONAL && sometimes(plan, 3))
        text_add(plan->out, ONE_OF(plan, fractions));
    else
        text_format(plan->out, "%zu", 1 + below(plan, 4));
}

static void add_amount(draft *plan) {
    size_t node = below(plan, plan->size);
    while (!kind_has_amount(plan->nodes[node].kind))
        node++;
    text_format(plan->out, "n%zu", node);
}

static void add_leaf(draft *plan) {
    static const char *const leaves[] = {"step", "k0", "k1", "2d4", "d6"};
    const size_t choice = below(plan, 8);
    if (choice < 3)
        add_amount(plan);
    else if (choice < 5)
        text_add(plan->out, SHAPE_OF(plan, leaves));
    else if (choice == 5 && plan->registers > 0)
        text_format(plan->out, "r%zu", below(plan, plan->registers));
    else if (choice == 6 && plan->on_gate)
        text_add(plan->out, "misses");
    else
        add_number(plan);
}

static void add_shape(draft *plan, const char *shape, int depth);

static void add_value(draft *plan, int depth) {
    static const char *const whole[] = {
        "(V + V)",      "(V - V)",      "(V + V - V)",  "V * V",          "min(V, V)",
        "max(V, V, V)", "mod(V, 3)",    "floor(V / 2)", "ceil(V / 3)",    "round(V / 2)",
        "abs(V - 4)",   "(C ? V : V)",  "t(V)",         "clamp(V, 1, 4)", "(5 + -(V))",
        "(C)",          "mod(V, 3) ^ 2"};
    static const char *const fractional[] = {
        "V / 3",        "V * 15%",         "sqrt(abs(V))",   "log(1 + abs(V))",
        "exp(-abs(V))", "uniform(0, V)",   "normal(V, 1.5)", "1.1 ^ min(abs(V), 9)",
        "mod(V, 0.7)",  "V / (1 + abs(V))"};
    static const char *const faulty[] = {"V / (V - 7)", "sqrt(25 - V)", "log(12 - V)", "mod(9, V)"};
    if (depth == 0 || sometimes(plan, 3))
        add_leaf(plan);
    else if (plan->level == RICH_FAULTY && sometimes(plan, 8))
        add_shape(plan, ONE_OF(plan, faulty), depth - 1);
    else if (plan->level >= RICH_FRACTIONAL && sometimes(plan, 2))
        add_shape(plan, SHAPE_OF(plan, fractional), depth - 1);
    else
        add_shape(plan, ONE_OF(plan, whole), depth - 1);
}

static void add_condition(draft *plan, int depth) {
    static const char *const tests[] = {"V < V + 3", "V <= 9", "V > 1",         "V >= V",
                                        "V != V",    "d6 > 2", "mod(V, 2) = 0", "V == V"};
    static const char *const joints[] = {"(C or C)", "(C and C)", "(not (C))", "(C or C or C)"};
    if (depth > 0 && sometimes(plan, 3))
        add_shape(plan, ONE_OF(plan, joints), depth - 1);
    else
        add_shape(plan, SHAPE_OF(plan, tests), depth > 0 ? depth - 1 : 0);
}

/* V is a value, C a condition, N a number, A an amount and W a small count. */
static void add_shape(draft *plan, const char *shape, int depth) {
    static const char *const wholes[] = {"1",      "2",      "3",      "k0",
                                         "k1 - 1", "k0 / 2", "d3 - 1", "min(A, 3)"};
    for (; *shape; shape++) {
        switch (*shape) {
        case 'V': add_value(plan, depth); break;
        case 'C': add_condition(plan, depth); break;
        case 'N': add_number(plan); break;
        case 'A': add_amount(plan); break;
        case 'W': add_shape(plan, SHAPE_OF(plan, wholes), 0); break;
        default: text_add_slice(plan->out, shape, 1);
        }
    }
}

static void maybe(draft *plan, size_t one_in, const char *shape) {
    if (sometimes(plan, one_in))
        add_shape(plan, shape, 2);
}

static void choose_kinds(draft *plan) {
    static const node_kind kinds[] = {KIND_SOURCE,    KIND_GATE,      KIND_GATE,       KIND_POOL,
                                      KIND_POOL,      KIND_POOL,      KIND_FIXED_POOL, KIND_DRAIN,
                                      KIND_CONVERTER, KIND_CONVERTER, KIND_CONVERTER};
    static const char *const modes[] = {"bag", "cycle", "no_repeat"};
    for (size_t i = 0; i < plan->size; i++) {
        drafted_node *node = &plan->nodes[i];
        node->kind = ONE_OF(plan, kinds);
        if (i == 0)
            node->kind = sometimes(plan, 10) ? KIND_POOL : KIND_SOURCE;
        if (i + 1 == plan->size || (node->kind == KIND_GATE && plan->has_no_draws))
            node->kind = KIND_POOL;
        if (node->kind == KIND_GATE && !plan->is_large && sometimes(plan, 2))
            node->mode = ONE_OF(plan, modes);
        node->repeats_all = node->kind == KIND_CONVERTER && sometimes(plan, 5);
    }
}

/* Node 1 is an option of the first choice, so that there is one. */
static void choose_options(draft *plan) {
    plan->nodes[1] = (drafted_node){.kind = KIND_CONVERTER, .choice = 1};
    for (size_t i = 2; i + 1 < plan->size; i++) {
        if (sometimes(plan, 4))
            plan->nodes[i] = (drafted_node){.kind = KIND_CONVERTER};
        if (plan->nodes[i].kind == KIND_CONVERTER && !sometimes(plan, 5))
            plan->nodes[i].choice = sometimes(plan, 4) ? 2 : 1;
    }
    for (size_t choice = 1; choice <= CHOICES; choice++)
        plan->picks_all[choice] = sometimes(plan, 6);
}

static void add_choice(draft *plan, size_t choice) {
    text_format(plan->out, "choice c%zu", choice - 1);
    if (sometimes(plan, 2))
        text_add(plan->out, sometimes(plan, 2) ? " required=true" : " patient=true");
    if (plan->picks_all[choice])
        text_add(plan->out, " repeat=all");
    else
        maybe(plan, 3, " repeat='W'");
    if (sometimes(plan, 5))
        text_format(plan->out, " priority=%d", (int)below(plan, 4) - 1);
    plan->is_foreseen = true;
    maybe(plan, 7, " when='C'");
    maybe(plan, 12, " every='W + 1'");
    text_add(plan->out, "\n");
}

static void add_offer(draft *plan, size_t option) {
    text_format(plan->out, "c%zu>n%zu", plan->nodes[option].choice - 1, option);
    plan->is_foreseen = true;
    maybe(plan, 2, sometimes(plan, 2) ? " 'V - 1'" : " N");
    maybe(plan, 7, " when='C'");
    maybe(plan, 12, " every='W + 1'");
    plan->is_foreseen = false;
    maybe(plan, 4, " duration='W'");
    text_add(plan->out, "\n");
}

/* From the last node down, so that the order of the options is not that of the nodes. */
static void add_choices(draft *plan) {
    bool is_written[CHOICES + 1] = {false};
    for (size_t i = plan->size; i-- > 0;) {
        const size_t choice = plan->nodes[i].choice;
        if (!choice)
            continue;
        if (!is_written[choice])
            add_choice(plan, choice);
        is_written[choice] = true;
        add_offer(plan, i);
    }
}

static void add_node(draft *plan, size_t index) {
    const drafted_node *node = &plan->nodes[index];
    static const char *const initials[] = {" initial='N * N'", " initial='k0 + N'", " initial=2d6"};
    text_format(plan->out, "%s n%zu", kind_name(node->kind), index);
    if (kind_is_pool(node->kind)) {
        maybe(plan, 2, initials[below(plan, COUNT_OF(initials) - plan->has_no_draws)]);
        maybe(plan, 4, sometimes(plan, 2) ? " capacity='N * 3'" : " capacity='V + 2'");
    }
    if (plan->has_players && kind_is_pool(node->kind))
        maybe(plan, 4, " lasts='W'");
    if (plan->has_players && node->kind == KIND_CONVERTER)
        maybe(plan, 3, " cooldown='W'");
    plan->is_foreseen = node->choice || (plan->has_players && kind_is_pool(node->kind));
    if (node->mode)
        text_format(plan->out, " mode=%s", node->mode);
    if (node->repeats_all)
        text_add(plan->out, " repeat=all");
    else if (node->kind == KIND_CONVERTER)
        maybe(plan, 3, " repeat='W'");
    if (node->kind != KIND_GATE && !node->choice && sometimes(plan, 5))
        text_format(plan->out, " priority=%d", (int)below(plan, 4) - 1);
    if (node->kind != KIND_GATE || !plan->is_large)
        maybe(plan, 7, " when='C'");
    maybe(plan, 12, " every='W + 1'");
    text_add(plan->out, "\n");
    plan->is_foreseen = false;
}

static void add_chance(draft *plan, drafted_node *gate) {
    static const char *const probabilities[] = {" 0.3", " 15%", " 0.5", " '0.1 * (misses + 1)'",
                                                " 'min(abs(V), 8) / 10'"};
    if (gate->has_else && gate->outputs == 1)
        text_add(plan->out, " else");
    else if (plan->is_large)
        text_add(plan->out, gate->has_else ? " 0.3" : " 3");
    else if (gate->has_else)
        add_shape(plan, ONE_OF(plan, probabilities), 1);
    else if (sometimes(plan, 4))
        add_shape(plan, " 'min(V, 9)'", 2);
    else
        text_format(plan->out, " %zu", 1 + below(plan, 4));
}

/* Formulas are capped, so that no run grows past what the plain stepper can do in time. */
static void add_edge(draft *plan, size_t from, size_t to) {
    drafted_node *giver = &plan->nodes[from];
    const bool is_cost = kind_is_pool(giver->kind) && plan->nodes[to].kind == KIND_CONVERTER;
    const char *capped = plan->is_large ? " 'min(V, 3e9)'" : " 'min(V, 12)'";
    text_format(plan->out, "n%zu>n%zu", from, to);
    plan->on_gate = giver->kind == KIND_GATE;
    plan->is_foreseen = is_cost && plan->nodes[to].choice;
    if (plan->on_gate && giver->outputs == 0)
        giver->has_else = !giver->mode && sometimes(plan, 2);
    if (plan->on_gate)
        add_chance(plan, giver);
    else if (kind_is_pool(giver->kind) && sometimes(plan, 8))
        text_add(plan->out, " all");
    else
        add_shape(plan, sometimes(plan, 3) ? capped : " N", 2);
    if (kind_is_pool(giver->kind) && !is_cost)
        maybe(plan, 3, " partial=true");
    if (!is_cost)
        maybe(plan, 8, " delay='W'");
    if (!plan->on_gate || !plan->is_large)
        maybe(plan, 8, " when='C'");
    maybe(plan, 12, " every='W + 1'");
    text_add(plan->out, "\n");
    plan->on_gate = plan->is_foreseen = false;
    giver->outputs++;
    plan->nodes[to].inputs++;
}

/* Gates only feed later gates, so they form no loop of their own. */
static bool may_join(const draft *plan, size_t from, size_t to) {
    const drafted_node *giver = &plan->nodes[from];
    const drafted_node *taker = &plan->nodes[to];
    if (giver->kind == KIND_DRAIN || taker->kind == KIND_SOURCE)
        return false;
    if (from == to && plan->level == RICH_CONSTANT)
        return false;
    return giver->kind != KIND_GATE || taker->kind != KIND_GATE || from < to;
}

/* Most edges lead forward from a node that has something, which keeps most economies alive. */
static void add_edges(draft *plan) {
    for (size_t to = 1; to < plan->size; to++) {
        size_t from = below(plan, to);
        while (from > 0 && !may_join(plan, from, to))
            from--;
        if (may_join(plan, from, to))
            add_edge(plan, from, to);
    }
    for (size_t from = 0; from + 1 < plan->size; from++) {
        const drafted_node *giver = &plan->nodes[from];
        const size_t wanted = (giver->kind == KIND_GATE ? 2U : 1U) + (below(plan, 4) == 0);
        while (giver->kind != KIND_DRAIN && giver->outputs < wanted) {
            const size_t min = below(plan, 4) == 0 ? 0 : from + 1;
            const size_t to = min + below(plan, plan->size - min);
            if (may_join(plan, from, to))
                add_edge(plan, from, to);
        }
    }
}

/* Nothing else refills a converter's fuel, so `repeat = all` always comes to an end. */
static void add_fuel(draft *plan) {
    for (size_t i = 0; i < plan->size; i++)
        if (plan->nodes[i].repeats_all || plan->picks_all[plan->nodes[i].choice])
            text_format(plan->out, "source s%zu; pool f%zu capacity=6; s%zu>f%zu 3; f%zu>n%zu\n", i,
                        i, i, i, i, i);
}

static void add_named_values(draft *plan) {
    for (size_t i = 0; i < 2; i++)
        text_format(plan->out, "parameter k%zu value=%zu\n", i, 1 + below(plan, 4));
    add_shape(plan, "table t values='N, N, 0, N, 7'\n", 0);
    for (; plan->registers < REGISTERS && sometimes(plan, 2); plan->registers++) {
        text_format(plan->out, "register r%zu ", plan->registers);
        add_shape(plan, "formula='V'\n", 2);
    }
    maybe(plan, 5, "end stop when='A > 6 * N and C'\n");
}

static void write_draft(draft plan) {
    plan.nodes = memory_zeroed(plan.size, sizeof *plan.nodes);
    if (!plan.nodes)
        abort();
    text_clear(plan.out);
    plan.is_large = sometimes(&plan, 4) && !plan.has_no_draws;
    choose_kinds(&plan);
    if (plan.has_players)
        choose_options(&plan);
    if (plan.level > RICH_CONSTANT)
        add_named_values(&plan);
    for (size_t i = 0; i < plan.size; i++)
        add_node(&plan, i);
    add_edges(&plan);
    add_fuel(&plan);
    add_choices(&plan);
    free(plan.nodes);
}

void random_economy(uint64_t seed, richness level, size_t size, text_buffer *sketch) {
    rng coin = {seed};
    random_economy_with(rng_bits(&coin) % 2, seed, level, size, sketch);
}

void random_economy_with(bool has_players, uint64_t seed, richness level, size_t size,
                         text_buffer *sketch) {
    write_draft((draft){.source = {draw_combine(seed, level)},
                        .level = level,
                        .size = size,
                        .has_players = has_players && level > RICH_CONSTANT,
                        .out = sketch});
}

void random_economy_without_draws(uint64_t seed, richness level, size_t size, text_buffer *sketch) {
    write_draft((draft){.source = {draw_combine(seed, level)},
                        .level = level,
                        .size = size,
                        .has_players = seed % 3 == 0 && level > RICH_CONSTANT,
                        .has_no_draws = true,
                        .out = sketch});
}

uint64_t random_economy_count(uint64_t usual) {
    const char *effort = getenv("GEEVO_TEST_EFFORT");
    return effort ? usual * strtoull(effort, NULL, 10) : usual;
}
