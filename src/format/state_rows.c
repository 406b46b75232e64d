#include "format/state_rows.h"

#include "pattern/block_list.h"

/* The non-empty blocks that lie side by side. Each takes `plane_count` items of the list. */
struct state_row {
    const struct output *out;
    state_run_writer *writer;
    void *context;
    unsigned plane_count;
    struct block_list planes;
    struct state_run pending; /* held back, since the next block may continue it */
};

static void flush_run(struct state_row *row)
{
    if (row->pending.length > 0)
        row->writer(row->context, row->pending);
    row->pending = (struct state_run){0};
}

static void add_run(struct state_row *row, struct state_run run)
{
    struct state_run *pending = &row->pending;
    if (run.state == pending->state && run.start.x == pending->start.x + pending->length) {
        pending->length += run.length;
        return;
    }
    flush_run(row);
    *pending = run;
}

/* Splits row `y` of one block into runs. */
static void add_word(struct state_row *row, const struct block_at *planes, int y)
{
    uint64_t occupied = 0, changes = 1;
    for (unsigned i = 0; i < row->plane_count; i++) {
        const uint64_t bits = planes[i].block.rows[y];
        occupied |= bits;
        changes |= bits ^ bits << 1;
    }
    for (uint64_t starts = changes & occupied; starts != 0; starts &= starts - 1) {
        const int x = __builtin_ctzll(starts);
        const uint64_t later = changes >> x >> 1;
        struct state_run run = {{planes->corner.x + x, planes->corner.y + y},
                                .length = later ? __builtin_ctzll(later) + 1 : BLOCK_SIDE - x};
        for (unsigned i = 0; i < row->plane_count; i++)
            run.state |= (unsigned)(planes[i].block.rows[y] >> x & 1) << i;
        add_run(row, run);
    }
}

static enum status write_block_row(struct state_row *row, struct error *err)
{
    for (int y = 0; y < BLOCK_SIDE; y++) {
        for (size_t i = 0; i < row->planes.count; i += row->plane_count)
            add_word(row, &row->planes.items[i], y);
        flush_run(row);
    }
    row->planes.count = 0;
    return output_check(row->out, err);
}

static enum status add_block(void *context, struct point corner, const struct state_block *block,
                             struct error *err)
{
    static const struct block empty;
    struct state_row *row = context;
    if (row->planes.count > 0 && corner.y != row->planes.items[0].corner.y)
        TRY(write_block_row(row, err));
    for (unsigned i = 0; i < row->plane_count; i++)
        TRY(block_list_append(&row->planes, corner,
                              i < block->plane_count ? &block->planes[i] : &empty, err));
    return STATUS_OK;
}

enum status write_state_runs(const struct output *out, const struct pattern *pattern,
                             struct rect window, state_run_writer *writer, void *context,
                             struct budget *budget, struct error *err)
{
    struct state_row row = {out, writer, context, planes_for(rule_states(pattern->rule)),
                            .planes.budget = budget};
    enum status status = cells_visit_states(pattern->cells, window, add_block, &row, err);
    if (status == STATUS_OK)
        status = write_block_row(&row, err);
    block_list_release(&row.planes);
    return status;
}
