/* The mutations of the guided method. None breaks an upper limit or makes a forbidden edge. */
#ifndef GEEVO_GENERATE_WIRING_MUTATE_H
#define GEEVO_GENERATE_WIRING_MUTATE_H

#include "geevo/generate/wiring/wiring.h"

/* Gives a port one more edge, to a node of these types, and cuts others if that takes room.
 * `blind` takes any partner, where otherwise those are preferred that want the edge. */
void mutate_force(wiring *state, size_t node, side which, type_set types, bool blind);
/* Adds an edge that the types allow, and cuts others if that takes room. */
void mutate_link(wiring *state, size_t from, size_t to);
/* Forces an edge onto a random port. */
void mutate_anywhere(wiring *state);
/* Adds about so many edges where there is room. */
void mutate_sprinkle(wiring *state, size_t count);
/* Builds an economy outwards from its sources, each node fed by one before it, and sets ranks.
 * `narrow` leaves few loose ends at any time, for mixes with few pools to take them. */
void mutate_grow(wiring *state, bool narrow);
/* Lays out edges in numbers that can be connected, and sets `planned`. There must be no edges yet,
 * and the nodes of a type must stand together. */
void mutate_lay_out(wiring *state);

/* Both mutate until the faults are gone, and are false if that takes too long. */
bool mutate_repair(wiring *state);
/* Repairs too. */
bool mutate_connect(wiring *state);
/* One of those, and edges to the nodes that must be reachable. */
bool mutate_make_valid(wiring *state, bool connected);

#endif
