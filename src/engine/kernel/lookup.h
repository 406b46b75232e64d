/* The next state by looking it up in the rule's table, at a cost that does not depend on the rule.
 * The caller feeds consecutive triples, either rows or columns, to look_up(). A window holds what
 * is needed of the two triples before. It starts as zeros, and the first two calls only fill it.
 *
 * There are two methods, for instruction sets with and without byte shuffles. Each defines:
 * - struct lookup_window;
 * - look_up(), which returns the next state of the middle cells of the triple before `ahead`;
 * - LOOKUP_COST, the time that this takes, in the unit of circuits.cost. */
#ifndef LIFE_ENGINE_KERNEL_LOOKUP_H
#define LIFE_ENGINE_KERNEL_LOOKUP_H

#include "engine/kernel/network.h"

#ifdef SHUFFLE16
#include "engine/kernel/lookup_shuffles.h"
#else
#include "engine/kernel/lookup_gates.h"
#endif

#endif
