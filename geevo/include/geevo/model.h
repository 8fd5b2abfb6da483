/* A scenario that is compiled once and measured for many settings, for a search of your own. */
#ifndef GEEVO_MODEL_H
#define GEEVO_MODEL_H

#include <geevo/outcome.h>

/* For one thread at a time. */
typedef struct geevo_model geevo_model;

/* A number that can be set: to anything from `min` to `max`. */
typedef struct geevo_model_input {
    const char *name;
    double value; /* in the scenario */
    double min, max;
    bool whole; /* it takes whole values only, as its list or its increment has no others */
} geevo_model_input;

/* `vary` is as for geevo-sweep(1); with none, the inputs are what a balancer would vary.
 * `measuring` needs a measure. The model has its own copy of the scenario. */
GEEVO_API geevo_model *geevo_model_create(const geevo_scenario *scenario,
                                          const geevo_measure_options *measuring,
                                          const char *const *vary, size_t vary_count,
                                          geevo_log *log);
GEEVO_API void geevo_model_destroy(geevo_model *model);
/* Both are NULL past the last. A measure goes by its name, or else its text. */
GEEVO_API const geevo_model_input *geevo_model_input_at(const geevo_model *model, size_t index);
GEEVO_API const char *geevo_model_measure_at(const geevo_model *model, size_t index);

/* `settings` has `count` rows of a value for each input, and all get the same random draws.
 * `values` gets as many rows of a value for each measure. `intervals` may be NULL, which is faster;
 * otherwise it gets the two ends of each value's 95 % interval. A setting under which a formula
 * fails has NaN, and a warning says why; one outside the inputs' ranges fails the call. */
GEEVO_API bool geevo_model_evaluate(geevo_model *model, const double *settings, size_t count,
                                    double *values, double *intervals, geevo_log *log);

#endif
