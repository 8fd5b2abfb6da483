/* The loops over lanes. They are plain C, compiled once for each instruction set. */
#ifndef SIM_ENGINE_KERNELS_KERNELS_H
#define SIM_ENGINE_KERNELS_KERNELS_H

#include "sim/base/draws.h"
#include "sim/compile/program.h"
#include "sim/stats/tally.h"

/* int16_t, int32_t and double. */
typedef enum lane_type { LANES_SHORT, LANES_INT, LANES_WIDE, LANE_TYPE_COUNT } lane_type;

/* Lanes come in whole groups. One of shorts is a vector at the widest. */
enum { GROUP = 16, SHORT_GROUP = 32 };

#define EACH_LANE(i, count) _Pragma("omp simd") for (size_t i = 0; (i) < (count); (i)++) // NOLINT

/* Without lanes, every lane has the scalar. The kernel's table knows their type. */
typedef struct operand {
    const void *each;
    double scalar;
} operand;

/* The draws' indexes are already in the keys; see draw_indexed. */
typedef struct lane_draws {
    const uint32_t *run_a, *run_b;
    draw_key site;
    double max_units; /* that any lane may have */
} lane_draws;

static inline int32_t signed_word(uint32_t word) {
    return (int32_t)(word ^ 0x80000000U);
}

typedef struct extremes {
    double low, high;
} extremes;

/* `count` is a multiple of the type's group. */
typedef void arithmetic_kernel(void *out, const operand in[3], size_t count);
/* Of units at a chance, which is in doubles whatever the type; or of dice with so many sides. */
typedef void draw_kernel(void *out, const operand in[2], const lane_draws *draws, size_t count);

typedef struct lane_kernels {
    arithmetic_kernel *arithmetic[OP_TABLE]; /* NULL where the type cannot do it */
    draw_kernel *binomial, *dice;
    /* Of one unit or none, with the highest signed word that is a hit in each lane. */
    void (*draw_one_each)(void *out, operand units, const int32_t *last_hits,
                          const lane_draws *draws, size_t count);
    void (*index_keys)(uint32_t *out, const uint32_t *run_a, const void *indexes, size_t count);
    /* From lanes of each other type. Integers that become doubles are divided by `unit`. */
    void (*convert[LANE_TYPE_COUNT])(void *out, const void *values, double unit, size_t count);
    /* Each lane gets the entry of its key less `first`. */
    void (*gather)(void *out, const void *entries, const int32_t *keys, int32_t first,
                   size_t count);
    extremes (*measure)(const void *values, size_t count);
    /* In any lane that has not stopped. */
    bool (*any_true)(const void *values, const uint32_t *stopped, size_t count);
} lane_kernels;

typedef struct kernels {
    const lane_kernels *of[LANE_TYPE_COUNT];
    /* Quicker arithmetic on doubles, where there is one. False if they are too large for it. */
    bool (*small[OP_TABLE])(double *out, const operand in[3], size_t count);
    /* Uniform draws as signed words, then as doubles, or compared with a word. */
    void (*words)(int32_t *out, const lane_draws *draws, size_t count);
    void (*fractions)(double *out, const int32_t *words, size_t count);
    void (*words_below)(int16_t *out, const int32_t *words, int32_t limit, bool negated,
                        size_t count);
    void (*normals)(double *out, const lane_draws *draws, size_t count);
    void (*lookup)(double *out, const double *index, const lookup_table *table, size_t count);
    void (*key_runs)(uint32_t *run_a, uint32_t *run_b, uint64_t seed, uint64_t first, size_t count);
    bool (*any_beyond)(const double *values, double size, size_t count);
    /* A bit for each of up to 64 lanes. */
    uint64_t (*at_least)(const double *values, double min, size_t count);
    /* For any count above 0, and summed in the same order by every instruction set. */
    moments (*summarise)(const double *values, size_t count);
} kernels;

const kernels *kernels_chosen(void);
const kernels *kernels_portable(void);
const kernels *kernels_avx2(void);
const kernels *kernels_avx512(void);

#endif
