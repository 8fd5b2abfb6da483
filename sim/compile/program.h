/* A compiled scenario: flat instructions over numbered slots, and what to read from them. */
#ifndef SIM_COMPILE_PROGRAM_H
#define SIM_COMPILE_PROGRAM_H

#include "sim/compile/compile.h"
#include "sim/compile/ops.h"

enum { QUANTITY_COUNT = GEEVO_HELD_BACK + 1 };

/* Slot 0 holds the constant 0, and stands in for operands that are not used. */
enum { SLOT_ZERO, SLOT_STEP, FIRST_INPUT_SLOT };

typedef enum section { SECTION_START, SECTION_STEP, SECTION_FINISH, SECTION_COUNT } section;

/* A program for single runs has no measures to finish. It sets an amount there. */
#define SECTION_SET SECTION_FINISH

typedef struct instruction {
    opcode code;
    uint32_t out, a, b, c;
    uint32_t ref; /* for a jump, the instruction to go on with; for an array, its first slot */
    union {
        uint32_t
            size; /* an array's cells; the most units of a binomial, or 0 if that is not known */
        uint32_t kept_in;   /* other draws: a slot for one that comes again in a step, or 0 */
        uint32_t tabulates; /* arithmetic: it starts or is part of a dear formula of one value */
    };
} instruction;

typedef struct lookup_table {
    const double *values;
    size_t count;
    double min, max;
    bool whole;
} lookup_table;

typedef struct trap {
    location where;
    const char *text;
} trap;

/* A run's value for a statistic whose `where` does not hold in it. The lowest double itself is
 * taken, by sum_identity. */
#define LEFT_OUT (-1.79769313486e308)

/* A value that is read from each run. Column 0 is always 0, and stands for "none". */
typedef struct column {
    uint32_t slot;
    bool ranked; /* percentiles are wanted */
    bool whole;
    bool random;  /* a draw may reach it */
    bool partial; /* runs in which it is LEFT_OUT do not count */
} column;

typedef enum statistic_kind {
    STATISTIC_MEAN,
    STATISTIC_CHANCE,
    STATISTIC_WINRATE,
    STATISTIC_SD,
    STATISTIC_PERCENTILE,
    STATISTIC_MIN,
    STATISTIC_MAX,
} statistic_kind;

static inline bool statistic_is_average(statistic_kind kind) {
    return kind <= STATISTIC_WINRATE;
}

/* Stands in for a time_to whose condition never held, to find how far a measure could be off. */
#define TIME_FAR_OFF 1e60

/* When a statistic's value for a run can no longer change. */
typedef struct settling {
    /* The compiler's variables that say whether its times have come: it is settled once all of
     * those that are not 0 hold, or with `by_either` one. */
    uint32_t reached[2];
    bool by_either;
    int64_t step; /* at the latest */
} settling;

typedef struct statistic {
    statistic_kind kind;
    double percent;
    uint32_t column, cut_off_column, draws_column;
    uint32_t min_column, max_column; /* what `column` might be, had no time been cut off */
    uint64_t places; /* a bit for each member's place, if it depends on the draws there */
    settling settles;
    bool has_condition;     /* a `where` */
    uint32_t unsure_column; /* whether that hangs on a time that was cut off */
} statistic;

/* Whether it is the mean of a value that every run has, so that two can be paired run by run. */
static inline bool statistic_can_pair(const statistic *part) {
    return statistic_is_average(part->kind) && !part->has_condition;
}

/* Arithmetic over statistics: the operands number earlier terms, and an input is a statistic. */
typedef struct measure_term {
    opcode code;
    uint32_t a, b, c, ref;
    double number;
} measure_term;

enum { MEASURE_MAX_STATISTICS = 32, MEASURE_MAX_TERMS = 1024 };

typedef struct measure {
    const char *text;
    const statistic *statistics;
    size_t statistic_count;
    /* At [i * statistic_count + j], i < j, the column of i less j where both are averages. */
    const uint32_t *differences;
    const measure_term *terms;
    size_t term_count;
    uint32_t result; /* the term that is its value */
    bool *affected;  /* per input */
} measure;

/* What a pick site has in its variables, in this order. */
enum {
    PICK_MADE,     /* 0 for a pass, or an option from 1. It starts as the economy's own player's. */
    PICK_ROUND,    /* picks before it in this turn */
    PICK_STANDINGS /* one per option, and then whatever else its player wants to see */
};

typedef enum option_standing { OPTION_CLOSED, OPTION_OPEN, OPTION_READY } option_standing;

/* Where a choice asks a player from outside the program. */
typedef struct pick_site {
    size_t member, choice;
    const size_t *options; /* nodes */
    size_t option_count;
    bool required;
    const uint32_t *variables; /* the compiler's; an array is there once for each cell */
    size_t variable_count;
} pick_site;

/* Whether an end node stopped the run, and that times the step in which it did. */
typedef struct end_columns {
    uint32_t ended, step;
} end_columns;

typedef struct program_member {
    size_t node_count, edge_count;
    uint32_t *columns; /* per node, then per edge: one per quantity */
    uint32_t ended_column;
    /* Kept with the amounts or the flows of a member that can end. */
    uint32_t last_step_column;
    end_columns *ends; /* per node */
} program_member;

struct geevo_program {
    int64_t steps;
    LIST(instruction) code;
    size_t section_starts[SECTION_COUNT + 1];
    double *start_values; /* per slot */
    size_t slot_count;
    size_t input_count;
    size_t first_variable_slot, variable_slot_count;
    size_t lanes; /* runs in a block */
    bool random;
    bool exact;                    /* simulating it works the distribution out */
    struct exact_plan *exact_plan; /* how, if it is also random */
    LIST(uint64_t) sites;          /* already combined with their place */
    LIST(trap) site_titles; /* per site: whose draw it is; no text where it has no outcomes */
    LIST(lookup_table) tables;
    LIST(trap) traps;
    LIST(pick_site) picks;
    LIST(struct game *) games;
    struct own_plans *own_plans; /* with games; see game.h */
    uint32_t **pick_slots;       /* per pick site, the slots of its variables */
    LIST(column) columns;
    measure *measures;
    size_t measure_count;
    program_member *members;
    size_t member_count;
    uint32_t any_ended_column;
    bool is_for_runs;                /* see run_plan.h */
    struct state_layout *state;      /* if so */
    struct run_planner *run_planner; /* if it comes from geevo_compile */
    arena memory;
};

/* 0 if that was not kept, or there is no such element. */
uint32_t program_column(const geevo_program *program, size_t member, geevo_element element,
                        geevo_quantity quantity);

#endif
