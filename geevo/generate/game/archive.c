#include "geevo/generate/game/archive.h"

#include <math.h>
#include <stdlib.h>

/* Two games are wholly different from so many niches apart, with this share of other rules. */
static const double FAR_NICHES = 3, FAR_RULES = 0.5;
/* A parent whose children have not beaten it gives way to others. */
static const double COST_PER_CHILD = 0.02;
/* Small games meet all demands sooner, and would crowd the others out. */
static const double COST_PER_NODE = 0.3;
enum { MIN_TOURNAMENT = 2, ELITES_PER_ENTRANT = 3 };

static int bin_of(double value, const double *bounds, size_t count) {
    int bin = 0;
    while ((size_t)bin < count && value >= bounds[bin])
        bin++;
    return bin;
}

static niche niche_of(const individual *one) {
    static const double LOOPS[] = {1, 2, 3, 5, 8};
    static const double LUCK[] = {0.001, 0.07, 0.15, 0.3};
    static const double SKILL[] = {1.4, 1.8, 2.5, 4};
    const double *traits = one->traits;
    const bool is_played = one->tried.stage == STAGE_PLAYED;
    return (niche){{(int)traits[TRAIT_DEPTH] / 2,
                    bin_of(traits[TRAIT_LOOPS], LOOPS, COUNT_OF(LOOPS)),
                    is_played ? bin_of(traits[TRAIT_LUCK], LUCK, COUNT_OF(LUCK)) : 0,
                    is_played ? bin_of(traits[TRAIT_SKILL], SKILL, COUNT_OF(SKILL)) : 0}};
}

static int niche_distance(niche a, niche b) {
    int distance = 0;
    for (size_t axis = 0; axis < NICHE_AXES; axis++)
        distance += abs(a.of[axis] - b.of[axis]);
    return distance;
}

/* The share of its steps that the other has no step of the same side for. */
static double rule_distance(const rewrite_history *past, const given_game *other) {
    double own = 0;
    double all = 0;
    for (size_t i = 0; i < past->steps.count; i++) {
        const rewrite *step = &past->steps.items[i];
        long spare = 0;
        for (size_t k = 0; k < other->side_count; k++)
            spare += other->sides[k] == step->right;
        for (size_t k = 0; k < i; k++)
            spare -= past->steps.items[k].right == step->right;
        own += spare <= 0;
        all += step->rule != NULL;
    }
    return all > 0 ? own / all : 0;
}

static double novelty_beside(const individual *one, const given_game *other) {
    const double niches = niche_distance(niche_of(one), other->place) / FAR_NICHES;
    const double steps = rule_distance(&one->genes.past, other) / FAR_RULES;
    return (fmin(niches, 1) + fmin(steps, 1) + fmin(fmin(niches, steps), 1)) / 3;
}

static double cost_of(const archive *all, const individual *one) {
    const double nodes = (double)(one->graph.nodes.count - one->graph.kept_nodes);
    const double off_size = fmax(all->wanted_nodes.min - nodes, nodes - all->wanted_nodes.max);
    return one->shortfall + fmax(all->wanted_novelty - one->novelty, 0) +
           COST_PER_NODE * fmax(off_size, 0);
}

static double rank_of(const archive *all, const individual *one) {
    return cost_of(all, one) + COST_PER_CHILD * (double)one->children;
}

bool archive_offer(archive *all, individual *one) {
    const niche place = niche_of(one);
    one->novelty = 1;
    for (size_t i = 0; i < all->given.count; i++)
        one->novelty = fmin(one->novelty, novelty_beside(one, &all->given.items[i]));
    for (size_t i = 0; i < all->elites.count; i++) {
        individual *holder = &all->elites.items[i];
        if (niche_distance(niche_of(holder), place) > 0)
            continue;
        if (cost_of(all, one) <= rank_of(all, holder)) {
            const individual beaten = *holder;
            *holder = *one;
            *one = beaten;
        }
        individual_free(one);
        return true;
    }
    const bool is_kept = LIST_PUSH(all->elites, *one);
    if (!is_kept)
        individual_free(one);
    *one = (individual){0};
    return is_kept;
}

individual archive_take(archive *all, size_t index) {
    const individual taken = all->elites.items[index];
    all->elites.items[index] = all->elites.items[--all->elites.count];
    return taken;
}

individual *archive_select(archive *all, rng *source) {
    const size_t count = all->elites.count;
    individual *best = NULL;
    for (size_t i = 0; count > 0 && i < MIN_TOURNAMENT + count / ELITES_PER_ENTRANT; i++) {
        individual *entrant = &all->elites.items[rng_below(source, count)];
        best = !best || rank_of(all, entrant) < rank_of(all, best) ? entrant : best;
    }
    return best;
}

size_t archive_find_finalist(const archive *all) {
    size_t best = GEEVO_NONE;
    for (size_t i = 0; i < all->elites.count; i++) {
        const individual *one = &all->elites.items[i];
        if (cost_of(all, one) == 0 &&
            (best == GEEVO_NONE || one->novelty > all->elites.items[best].novelty))
            best = i;
    }
    return best;
}

bool archive_note_given(archive *all, const individual *one) {
    const rewrite_history *past = &one->genes.past;
    const given_game noted = {niche_of(one),
                              arena_take(&all->memory, past->steps.count + 1, sizeof(pattern *)),
                              past->steps.count};
    if (!noted.sides || !LIST_PUSH(all->given, noted))
        return false;
    for (size_t i = 0; i < past->steps.count; i++)
        noted.sides[i] = past->steps.items[i].right;
    for (size_t i = 0; i < all->elites.count; i++) {
        individual *other = &all->elites.items[i];
        other->novelty = fmin(other->novelty, novelty_beside(other, &noted));
    }
    return true;
}

void archive_free(archive *all) {
    for (size_t i = 0; i < all->elites.count; i++)
        individual_free(&all->elites.items[i]);
    free(all->elites.items);
    free(all->given.items);
    arena_free(&all->memory);
}
