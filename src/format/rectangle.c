#include "format/rectangle.h"

#include <inttypes.h>
#include <string.h>

#include "format/limits.h"
#include "format/state_rows.h"
#include "format/writer.h"

static bool is_too_large(struct size size)
{
    return max64(size.width, size.height) > MAX_PLAINTEXT_SIDE ||
           size.width * size.height > MAX_PLAINTEXT_CELLS;
}

enum status rectangle_check_writable(struct rect area, const char *format, struct error *err)
{
    const struct size size = {rect_width(area), rect_height(area)};
    if (is_too_large(size))
        return fail(err, STATUS_LIMIT,
                    "%" PRId64 "x%" PRId64 " cells are too many for %s; "
                    "write a .rle or .mc file, or a part with --view",
                    size.width, size.height, format);
    return STATUS_OK;
}

enum status rectangle_check_readable(struct size size, struct error *err)
{
    if (is_too_large(size))
        return fail(err, STATUS_LIMIT,
                    "the header claims %" PRId64 "x%" PRId64 " cells; there may be %d each way "
                    "and %d in all",
                    size.width, size.height, MAX_PLAINTEXT_SIDE, MAX_PLAINTEXT_CELLS);
    return STATUS_OK;
}

struct rect rectangle_on_grid(struct rect box, const struct grid *grid, struct rect on_grid)
{
    if (rect_is_empty(box))
        box = (struct rect){0, 0, 1, 1};
    if (grid->size.width != 0)
        box = (struct rect){on_grid.left, box.top, on_grid.right, box.bottom};
    if (grid->size.height != 0)
        box = (struct rect){box.left, on_grid.top, box.right, on_grid.bottom};
    return box;
}

enum status rectangle_choose(struct rect *area, const struct pattern *pattern, struct rect view,
                             const char *format, struct error *err)
{
    *area = view;
    if (rect_is_empty(view)) {
        TRY(cells_bounds(pattern->cells, area, err));
        *area = rectangle_on_grid(*area, &pattern->grid, grid_rect(&pattern->grid));
    }
    return rectangle_check_writable(*area, format, err);
}

struct rectangle_writer {
    struct output *out;
    enum cell_packing packing;
    struct point at; /* the start of the next row to write */
    uint8_t *row;    /* the cells of that row so far */
    size_t row_size;
};

static void write_rows_until(struct rectangle_writer *writer, int64_t y)
{
    for (; writer->at.y < y && writer->out->status == STATUS_OK; writer->at.y++) {
        output_bytes(writer->out, writer->row, writer->row_size);
        memset(writer->row, 0, writer->row_size);
    }
}

static void write_row(void *context, int64_t y, const struct row_word *words, size_t count)
{
    struct rectangle_writer *writer = context;
    write_rows_until(writer, y);
    uint8_t *row = writer->row;
    for (size_t i = 0; i < count; i++)
        for (uint64_t bits = words[i].bits; bits != 0; bits &= bits - 1) {
            const size_t x = (size_t)(words[i].x + __builtin_ctzll(bits) - writer->at.x);
            if (writer->packing == BIT_PER_CELL)
                row[x / 8] |= (uint8_t)(0x80 >> x % 8);
            else
                row[x] = 1;
        }
}

static void write_state_run(void *context, struct state_run run)
{
    struct rectangle_writer *writer = context;
    write_rows_until(writer, run.start.y);
    memset(writer->row + (run.start.x - writer->at.x), (int)run.state, (size_t)run.length);
}

enum status rectangle_write(struct output *out, const struct pattern *pattern, struct rect area,
                            enum cell_packing packing, struct budget *budget, struct error *err)
{
    const size_t width = (size_t)rect_width(area);
    const size_t row_size = packing == BIT_PER_CELL ? (width + 7) / 8 : width;
    struct rectangle_writer writer = {
        out, packing, {area.left, area.top}, budget_alloc(budget, row_size, 1, err), row_size};
    if (!writer.row)
        return STATUS_LIMIT;
    const enum status status =
        packing == BYTE_PER_CELL && rule_states(pattern->rule) > 2
            ? write_state_runs(out, pattern, area, write_state_run, &writer, budget, err)
            : write_rows(out, pattern->cells, area, write_row, &writer, budget, err);
    if (status == STATUS_OK)
        write_rows_until(&writer, area.bottom);
    budget_free(writer.row);
    return status == STATUS_OK ? output_check(out, err) : status;
}
