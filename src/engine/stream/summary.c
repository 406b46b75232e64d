/* A summary has a word for each axis of travel. Its top two bits rule out travel forward and
 * backward. The others are the lanes that hold a live cell, counted from the square's NW corner
 * and modulo LANES. That can suggest a collision where there is none, which only costs time.
 *
 * The empty square's summary is all zeros, and a summary is the size of a leaf. So it is interned
 * as one. */
#include "engine/stream/summary.h"

#include <stdlib.h>

enum {
    AXES = 4,
    PERIOD = 4,
    LANES = 62,
    LANE_LEVEL = 3,
    LANE_WIDTH = 1 << LANE_LEVEL,
    /* Cells can meet only if they start within this distance of each other's path, in x and y. */
    REACH = 2 * (PERIOD - 1) + 2,
};

#define NOT_FORWARD (UINT64_C(1) << LANES)
#define NOT_BACKWARD (NOT_FORWARD << 1)
#define NEITHER_WAY (NOT_FORWARD | NOT_BACKWARD)
#define ALL_LANES (NOT_FORWARD - 1)

struct summary {
    uint64_t axes[AXES];
};

_Static_assert(sizeof(struct summary) == sizeof(struct leaf), "a summary is stored as a leaf");

/* A forward move in PERIOD generations, and the weights of x and y in a sum that it leaves
 * unchanged. A lane is LANE_WIDTH values of that sum. */
static const struct axis {
    int move_x, move_y, weight_x, weight_y;
} axes[AXES] = {{2, 0, 0, 1}, {0, 2, 1, 0}, {1, 1, 1, -1}, {-1, 1, 1, 1}};

static struct summary summary_at(const struct nodes *nodes, node_id id)
{
    struct summary summary;
    memcpy(&summary, leaf_at(nodes, id), sizeof summary);
    return summary;
}

static bool travels_along(uint64_t word)
{
    return (word & NEITHER_WAY) != NEITHER_WAY;
}

static bool travels(const struct summary *summary)
{
    return travels_along(summary->axes[0] & summary->axes[1] & summary->axes[2] & summary->axes[3]);
}

/* Moves the word's lanes by `count`, which may be negative, and leaves out its directions. */
static uint64_t moved_lanes(uint64_t word, int count)
{
    const int places = (count % LANES + LANES) % LANES;
    const uint64_t lanes = word & ALL_LANES;
    return (lanes << places | lanes >> (LANES - places)) & ALL_LANES;
}

bool travels_backward(const struct nodes *nodes, node_id summary)
{
    const struct summary s = summary_at(nodes, summary);
    return !(s.axes[0] & s.axes[1] & s.axes[2] & s.axes[3] & NOT_BACKWARD);
}

bool pass_each_other(const struct nodes *nodes, node_id summary, node_id other_summary)
{
    const struct summary one = summary_at(nodes, summary), other = summary_at(nodes, other_summary);
    for (int a = 0; a < AXES; a++) {
        if (!travels_along(one.axes[a]) || !travels_along(other.axes[a]))
            continue;
        const int reach = REACH * (abs(axes[a].weight_x) + abs(axes[a].weight_y));
        const int clearance = (reach + LANE_WIDTH - 1) / LANE_WIDTH;
        uint64_t near = 0;
        for (int offset = -clearance; offset <= clearance; offset++)
            near |= moved_lanes(one.axes[a], offset);
        if (!(near & other.axes[a]))
            return true;
    }
    return false;
}

/* Rules out the directions in which the 16x16 cells at (left, top) do not move. These must be at
 * least PERIOD cells inside the square. */
static void test_window(const struct engine_context *ctx, const uint32_t rows[SQUARE_SIDE],
                        int left, int top, struct summary *summary)
{
    enum { BORDER = (SQUARE_SIDE - LEAF_SIDE) / 2 };
    uint32_t centred[SQUARE_SIDE] = {0};
    for (int y = -PERIOD; y < LEAF_SIDE + PERIOD; y++)
        centred[BORDER + y] = rows[top + y] >> (left - PERIOD) << (BORDER - PERIOD);
    const struct leaf later = context_step_square(ctx, centred, PERIOD);
    uint16_t later_rows[LEAF_SIDE];
    for (unsigned y = 0; y < LEAF_SIDE; y++)
        later_rows[y] = leaf_row(&later, y);
    for (int a = 0; a < AXES; a++) {
        const int dx = axes[a].move_x, dy = axes[a].move_y;
        uint16_t forward = 0, backward = 0;
        for (int y = 0; y < LEAF_SIDE; y++) {
            const uint16_t row = later_rows[y];
            forward |= row ^ (uint16_t)(rows[top + y - dy] >> (left - dx));
            backward |= row ^ (uint16_t)(rows[top + y + dy] >> (left + dx));
        }
        summary->axes[a] |= (forward ? NOT_FORWARD : 0) | (backward ? NOT_BACKWARD : 0);
    }
}

static struct summary summarize_cells(const struct hash_worker *worker, node_id square)
{
    /* Four overlapping windows cover the interior. */
    enum { FAR = SQUARE_SIDE - PERIOD - LEAF_SIDE };
    uint32_t rows[SQUARE_SIDE] = {0};
    for (unsigned q = 0; q < QUADRANTS; q++) {
        const struct leaf *leaf =
            leaf_at(worker->nodes, node_at(worker->nodes, square)->quad.at[q]);
        for (unsigned y = 0; y < LEAF_SIDE; y++)
            rows[q / 2 * LEAF_SIDE + y] |= (uint32_t)leaf_row(leaf, y) << q % 2 * LEAF_SIDE;
    }
    struct summary summary = {0};
    for (int q = 0; q < QUADRANTS && travels(&summary); q++)
        test_window(worker->ctx, rows, q % 2 ? FAR : PERIOD, q / 2 ? FAR : PERIOD, &summary);
    for (int a = 0; a < AXES; a++)
        for (int y = 0; y < SQUARE_SIDE && travels_along(summary.axes[a]); y++)
            for (uint32_t row = rows[y]; row; row &= row - 1) {
                const int sum = axes[a].weight_x * __builtin_ctz(row) + axes[a].weight_y * y;
                summary.axes[a] |= UINT64_C(1) << (sum + LANES * LANE_WIDTH) / LANE_WIDTH % LANES;
            }
    return summary;
}

/* From the summaries of nine overlapping parts of `level`. The four corners hold all the cells. */
static struct summary summarize_parts(const struct nodes *nodes, const node_id *parts, int level)
{
    const int side = (int)((UINT64_C(1) << (level - LANE_LEVEL)) % LANES);
    struct summary summary = {0};
    for (size_t i = 0; i < PARTS; i++)
        for (int a = 0; a < AXES; a++)
            summary.axes[a] |= summary_at(nodes, parts[i]).axes[a] & NEITHER_WAY;
    for (int a = 0; a < AXES; a++)
        for (int q = 0; q < QUADRANTS && travels_along(summary.axes[a]); q++)
            summary.axes[a] |=
                moved_lanes(summary_at(nodes, parts[q / 2 * 6 + q % 2 * 2]).axes[a],
                            side * (axes[a].weight_x * (q % 2) + axes[a].weight_y * (q / 2)));
    return summary;
}

/* Gives each square its summary. If `parts` is NULL that comes from its cells. Otherwise `parts`
 * has nine summaries for each square that `may_travel`. */
static NOT_INLINED enum status intern_summaries(struct hash_worker *worker, node_id *ids,
                                                size_t count, int level, const node_id *parts,
                                                const bool *may_travel)
{
    TRY(make_room(worker, count));
    struct leaf leaves[PAIR_BATCH];
    for (size_t i = 0; i < count; i++) {
        struct summary summary = {{NEITHER_WAY, NEITHER_WAY, NEITHER_WAY, NEITHER_WAY}};
        if (!parts) {
            summary = summarize_cells(worker, ids[i]);
        } else if (may_travel[i]) {
            summary = summarize_parts(worker->nodes, parts, level - 1);
            parts += PARTS;
        }
        memcpy(&leaves[i], &summary, sizeof summary);
    }
    worker_intern_leaves(worker, leaves, count, ids);
    return STATUS_OK;
}

/* Lists the places of those squares whose quadrants all travel. One that does not ends the search,
 * which spares the summaries of the others. */
static enum status find_candidates(struct hash_worker *worker, const node_id *ids, int level,
                                   struct gc_roots *parts, uint8_t *places, size_t *count)
{
    size_t listed = *count;
    for (size_t i = 0; i < listed; i++)
        places[i] = (uint8_t)i;
    for (int q = 0; q < QUADRANTS; q++) {
        for (size_t i = 0; i < listed; i++)
            parts->ids[i] = node_at(worker->nodes, ids[places[i]])->quad.at[q];
        parts->count = listed;
        TRY(summarize_all(worker, parts->ids, listed, level - 1));
        size_t kept = 0;
        for (size_t i = 0; i < listed; i++) {
            const struct summary summary = summary_at(worker->nodes, parts->ids[i]);
            places[kept] = places[i];
            kept += travels(&summary);
        }
        listed = kept;
    }
    *count = listed;
    return STATUS_OK;
}

/* The quadrants exist already, and usually rule out every direction. Only if they do not are the
 * five parts between them built. */
static enum status summarize_by_parts(struct hash_worker *worker, node_id *ids, size_t count,
                                      int level, struct gc_roots *parts)
{
    uint8_t places[PAIR_BATCH];
    size_t candidate_count = count;
    TRY(find_candidates(worker, ids, level, parts, places, &candidate_count));
    TRY(make_room(worker, NEW_PARTS * candidate_count));
    bool may_travel[PAIR_BATCH] = {0};
    node_id candidates[PAIR_BATCH];
    for (size_t i = 0; i < candidate_count; i++) {
        may_travel[places[i]] = true;
        candidates[i] = ids[places[i]];
    }
    nine_parts(worker, candidates, candidate_count, parts->ids);
    parts->count = PARTS * candidate_count;
    TRY(summarize_all(worker, parts->ids, parts->count, level - 1));
    return intern_summaries(worker, ids, count, level, parts->ids, may_travel);
}

/* NOLINTBEGIN(readability-non-const-parameter): struct memoized fixes the signature. */
static enum status compute_summaries(struct hash_worker *worker, const struct memoized *function,
                                     node_id *ids, node_id *same_ids, size_t count)
{
    (void)same_ids;
    if (function->level == BASE_LEVEL)
        return intern_summaries(worker, ids, count, BASE_LEVEL, NULL, NULL);
    node_id parts[MAX_PAIRS];
    struct gc_roots roots = {parts, 0, worker->roots};
    worker->roots = &roots;
    const enum status status = summarize_by_parts(worker, ids, count, function->level, &roots);
    worker->roots = roots.next;
    return status;
}
/* NOLINTEND(readability-non-const-parameter) */

enum status summarize_all(struct hash_worker *worker, node_id *ids, size_t count, int level)
{
    const struct memoized function = {compute_summaries, PROXY_SUMMARY, SUMMARY_TAG, level, 0};
    return apply_memoized(worker, &function, ids, ids, count);
}
