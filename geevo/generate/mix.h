/* The mix: how many nodes of each kind a graph gets. */
#ifndef GEEVO_GENERATE_MIX_H
#define GEEVO_GENERATE_MIX_H

#include "geevo/generate/draft.h"
#include "geevo/generate/feasible/feasible.h"
#include "sim/base/rng.h"

typedef struct mix {
    size_t of[MAX_KINDS];
} mix;

/* The mixes that were asked for. */
typedef struct mix_request {
    wiring_problem problem;
    geevo_range of[MAX_KINDS];
    bool shares[MAX_KINDS]; /* it has no count, and takes a share of the total */
    geevo_range total;
    geevo_range of_type[MAX_TYPES]; /* what the constraints' counts leave to be added */
    /* A type whose count they do not allow, MAX_TYPES for the total, or GEEVO_NONE. */
    size_t conflict;
    bool has_total;
    bool fixed;   /* there is only one */
    bool checked; /* and it is not known to be impossible */
} mix_request;

/* `problem` must be set. Refuses unknown kinds, and counts that are too large or do not add up. */
bool mix_request_read(mix_request *request, const geevo_generate_options *options,
                      size_t kept_nodes, geevo_log *log);
/* Draws one that is not known to be impossible, and with `live` if it can, one that is not known
 * to be dead. If there is none, it logs the reason and the nearest mix that there is. */
feasibility mix_draw(mix_request *request, bool live, rng *source, mix *drawn, geevo_log *log);
/* False if it is proven that none can be wired. */
bool mix_is_possible(mix_request request);
/* counts.c: narrows a request to the counts of its constraints, or sets `conflict`. */
void mix_obey_counts(mix_request *request, const bool *is_counted, geevo_range total);
bool mix_has_allowed_counts(const mix_request *request, const type_counts *counts);
void mix_refuse_conflict(const mix_request *request, geevo_log *log);
/* Why no wiring of the mix is live, or NULL if no reason is known. */
const char *mix_dead_reason(const mix_request *request, const mix *counts);
/* Appends the nodes to the draft, type by type. */
bool mix_place(const constraints *set, const mix *counts, draft *graph);

/* Holds the box to the constraints' counts. */
void mix_narrow_box(const mix_request *request, count_box *box);
type_counts mix_by_type(const constraints *set, const mix *counts);
/* `like`, changed as little as the ranges allow to have these counts by type. */
mix mix_from_types(const constraints *set, const type_counts *types, const mix *like,
                   const geevo_range *ranges);
/* Appends "2 sources, 1 gate and 3 pools". */
void mix_describe(const constraints *set, const mix *counts, text_buffer *out);
/* Logs that the mix cannot be wired, why, and the nearest that can. */
void mix_refuse(const mix_request *request, const mix *counts, geevo_log *log);

#endif
