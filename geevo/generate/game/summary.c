/* A game in a sentence, from what its best player was seen to do. */
#include "geevo/generate/game/individual.h"

#include "sim/base/number.h"

enum { MAX_NAMED = 4, MAX_SCORERS = 2 };

typedef struct teller {
    const draft *graph;
    const trial *tried;
    size_t score;
    text_buffer *out;
} teller;

static const char *label_of(const teller *tell, size_t node) {
    return economy_label(tell->tried->economy, node);
}

static const char *player_of(const teller *tell) {
    return tell->tried->is_proven ? "Best play" : "The best play found";
}

static double scored_by(const teller *tell, size_t node) {
    const edge_span edges = draft_edges_at(tell->graph, node, SIDE_OUT);
    double sum = 0;
    for (size_t i = 0; i < edges.count; i++)
        if (tell->graph->edges.items[edges.items[i]].to == tell->score)
            sum += tell->tried->carried[edges.items[i]];
    return sum;
}

static bool is_among(size_t node, const size_t *nodes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (nodes[i] == node)
            return true;
    return false;
}

static size_t next_scorer(const teller *tell, const size_t *named, size_t count) {
    size_t best = GEEVO_NONE;
    double most = 0;
    for (size_t node = 0; node < tell->graph->nodes.count; node++)
        if (!is_among(node, named, count) && scored_by(tell, node) > most) {
            most = scored_by(tell, node);
            best = node;
        }
    return best;
}

/* The option that is taken most, of those that are not named yet. */
static size_t next_option(const teller *tell, const size_t *named, size_t count) {
    const node_trial *nodes = tell->tried->nodes;
    size_t best = GEEVO_NONE;
    for (size_t node = 0; node < tell->graph->nodes.count; node++)
        if (nodes[node].is_option && nodes[node].fired > 0 && !is_among(node, named, count) &&
            (best == GEEVO_NONE || nodes[node].fired > nodes[best].fired))
            best = node;
    return best;
}

static void add_labels(const teller *tell, const size_t *nodes, size_t count) {
    for (size_t i = 0; i < count; i++)
        text_format(tell->out, "%s'%s'",
                    i == 0          ? ""
                    : i + 1 < count ? ", "
                                    : " and ",
                    label_of(tell, nodes[i]));
}

static void tell_of_play(const teller *tell) {
    const double all = tell->tried->nodes[tell->score].received;
    size_t named[MAX_SCORERS + MAX_NAMED];
    size_t count = 0;
    double share = 0;
    while (count < MAX_SCORERS && share < 2.0 / 3 &&
           (named[count] = next_scorer(tell, named, count)) != GEEVO_NONE)
        share += scored_by(tell, named[count++]) / all;
    const size_t scorers = count;
    while (count < scorers + MAX_NAMED &&
           (named[count] = next_option(tell, named, count)) != GEEVO_NONE)
        count++;
    text_format(tell->out, "%s gets %.0f%% of its score from ", player_of(tell), 100 * share);
    add_labels(tell, named, scorers);
    text_add(tell->out, scorers ? "" : "no node");
    if (count > scorers)
        text_add(tell->out, next_option(tell, named, count) == GEEVO_NONE
                                ? ", and also takes "
                                : ", and of the other options mostly takes ");
    add_labels(tell, named + scorers, count - scorers);
    text_add(tell->out, ".");
}

static void tell_of_addition(const teller *tell, double strength) {
    const draft *graph = tell->graph;
    const char *joint = "The new ";
    for (size_t node = graph->kept_nodes; node < graph->nodes.count; node++) {
        const char *about = economy_text(tell->tried->economy, geevo_node(node), "description");
        if (!tell->tried->nodes[node].is_option)
            continue;
        const double uses = number_shortened(tell->tried->nodes[node].fired, 2);
        text_format(tell->out, "%s'%s' %s%sis taken %s time%s in a run", joint,
                    label_of(tell, node), about ? about : "", about ? ", and " : "",
                    number_exact(uses).text, plural(uses));
        joint = "; ";
    }
    text_format(tell->out, "%s%s gets %.1f%% %s %s than before.", *joint == ';' ? ". " : "",
                player_of(tell), 100 * fabs(strength - 1), strength < 1 ? "less" : "more",
                label_of(tell, tell->score));
}

void individual_add_summary(const game_brief *brief, const individual *one, text_buffer *out) {
    const teller tell = {&one->graph, &one->tried,
                         geevo_economy_find_node(one->tried.economy, brief->trials.score), out};
    if (one->graph.kept_nodes)
        tell_of_addition(&tell, one->traits[TRAIT_STRENGTH]);
    else
        tell_of_play(&tell);
}
