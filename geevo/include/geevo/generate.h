/* Generating economies, and other graphs, that obey a set of constraints. */
#ifndef GEEVO_GENERATE_H
#define GEEVO_GENERATE_H

#include <geevo/fitness.h>
#include <geevo/outcome.h>

#include <string.h>

/* Both ends belong to it. */
typedef struct geevo_range {
    size_t min, max;
} geevo_range;

typedef struct geevo_kind_count {
    const char *kind; /* "pool", or a type of the constraints */
    geevo_range count;
} geevo_kind_count;

typedef struct geevo_link {
    size_t from, to;
} geevo_link;

/* A candidate's wiring, before it has ids or weights. Valid during the call only. */
typedef struct geevo_outline {
    size_t node_count, edge_count;
    const char *const *kinds;
    const geevo_link *edges;
} geevo_outline;

/* A number of the wiring that must lie from `min` to `max`. The search follows its distance. */
typedef struct geevo_shape {
    const char *name; /* without `measure`, one of ours: "loops", "depth" or "contested" */
    double min, max;
    double (*measure)(const geevo_outline *outline, void *context);
    void *context;
} geevo_shape;

/* A plug-in for `geevo generate --fitness` defines `GEEVO_SHAPE_PLUGIN = {"name", ...};`, and
 * needs no library. The symbol's name carries the version of the struct. */
#define GEEVO_SHAPE_PLUGIN GEEVO_API const geevo_shape geevo_shape_plugin_1

/* All that it points to must outlive the generator. */
typedef struct geevo_generate_options {
    size_t size;
    uint64_t seed;
    const char *method;            /* "guided" (also for NULL), "paper" or "grammar" */
    const char *constraints;       /* a shipped set's name or a JSON file; NULL for "paper" */
    const char *grammar;           /* likewise, for the method "grammar"; NULL for "economy" */
    const geevo_kind_count *kinds; /* the mix: how many nodes of each */
    size_t kind_count;
    geevo_range nodes; /* with a `max`, the total; kinds without a count then share the rest */
    const geevo_shape *shapes;
    size_t shape_count;
    const geevo_economy *extend; /* kept as it is; the counts say what is added to it */
    size_t parts;                /* so many graphs are generated, and joined into each result */
    bool connected;              /* in one piece, even if the constraints do not ask for it */
    bool allow_dead;             /* accept converters that never fire and pools that never fill */
    uint64_t generations;        /* the method "paper": the most for one graph */
    size_t population;           /* the method "paper" */
    const char *const *goals;    /* each result is balanced to meet these, such as "product = 60" */
    size_t goal_count;
    int64_t steps;    /* for the goals */
    double tolerance; /* for the goals */
    size_t attempts;  /* how many wirings may fail the goals before one result is given up */
    unsigned threads; /* for balancing; 0 for all; changes no result */
    /* More counts and shapes, as OPTION=VALUE of geevo-generate(1): "pools=3..6", "loops=2..". */
    const char *const *ranges;
    size_t range_count;
    size_t count;              /* of graphs, for geevo_command_generate */
    const char *const *attach; /* the nodes of `extend` that take new edges; with none, any */
    size_t attach_count;
    const char *theme; /* for a grammar's word lists: a shipped one's name or a JSON file */
    const char *play;  /* who plays for the goals, as in geevo_changes */
    /* A shipped game's name or a grammar's file: evolve economies that are worth playing. What is
     * asked of them can be changed in `ranges`, as by "trait=skill=1.5..". */
    const char *game;
    const geevo_economy *rival;   /* a game's result is to be as strong as this */
    const geevo_fitness *fitness; /* one more demand on a game, whose traits are its `values` */
    double effort;                /* the most work for a game, as a multiple of the usual */
} geevo_generate_options;

static inline geevo_generate_options geevo_generate_defaults(void) {
    geevo_generate_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.seed = 1;
    options.parts = 1;
    options.generations = 50000;
    options.population = 10;
    options.steps = GEEVO_DEFAULT_STEPS;
    options.tolerance = 0.05;
    options.attempts = 20;
    options.count = 1;
    options.effort = 1;
    return options;
}

/* Takes a graph, which lasts for the call only; `index` counts from 0. Returns what the outcome is
 * to list it as, such as the file that it was saved in, or NULL to make the command fail. */
typedef const char *geevo_graph_receiver(void *context, const geevo_economy *graph, size_t index);

/* Hands each graph to `receive` as soon as it is made. If there are not as many as were asked for,
 * the status is GEEVO_ANSWER_IS_NO and the log says why. */
GEEVO_API geevo_outcome *geevo_command_generate(const geevo_generate_options *options,
                                                geevo_graph_receiver *receive, void *context,
                                                geevo_log *log);

typedef enum geevo_generate_status {
    GEEVO_GENERATE_READY,      /* there may be more */
    GEEVO_GENERATE_IMPOSSIBLE, /* proven: no mix that was asked for can be wired */
    GEEVO_GENERATE_EXHAUSTED,  /* the search found nothing, or nothing new */
    GEEVO_GENERATE_FAILED,     /* faulty input that shows only now, or no memory */
    GEEVO_GENERATE_CANCELLED,  /* by the log's monitor */
} geevo_generate_status;

typedef struct geevo_generator geevo_generator;

/* NULL for faulty options, constraints or grammars. */
GEEVO_API geevo_generator *geevo_generator_create(const geevo_generate_options *options,
                                                  geevo_log *log);
GEEVO_API void geevo_generator_destroy(geevo_generator *generator);
/* A graph for the caller to destroy, isomorphic to none that this generator gave before. After
 * NULL, the log has the reason and the status tells of which kind it is. */
GEEVO_API geevo_economy *geevo_generator_next(geevo_generator *generator, geevo_log *log);
GEEVO_API geevo_generate_status geevo_generator_status(const geevo_generator *generator);

#endif
