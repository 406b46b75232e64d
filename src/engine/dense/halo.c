#include "engine/dense/halo.h"

#include <string.h>

static bool is_plain_torus(const struct grid *grid)
{
    return grid->topology == TOPOLOGY_TORUS && grid->shift.x == 0 && grid->shift.y == 0;
}

bool rim_sides_meet(const struct grid *grid)
{
    return is_plain_torus(grid) && grid->size.width != 0;
}

static struct copy bit_copy(const struct grid *grid, const struct sheet *sheet, int64_t x,
                            int64_t y)
{
    const struct rect area = sheet->area;
    struct point seen = {area.left + x, area.top + y};
    grid_wrap(grid, &seen);
    return (struct copy){sheet_bit(sheet, seen.x - area.left, seen.y - area.top),
                         sheet_bit(sheet, x, y)};
}

static enum status list_bits(struct rim *rim, const struct grid *grid, const struct sheet *sheet,
                             struct budget *budget, struct error *err)
{
    const int64_t width = grid->size.width, height = grid->size.height;
    rim->end_bits = 2 * (size_t)width;
    rim->all_bits = rim->end_bits + 2 * ((size_t)height + 2);
    struct copy *copy = rim->bits = budget_alloc(budget, rim->all_bits, sizeof *copy, err);
    if (!copy)
        return STATUS_LIMIT;
    for (int64_t x = 0; x < width; x++) {
        *copy++ = bit_copy(grid, sheet, x, -1);
        *copy++ = bit_copy(grid, sheet, x, height);
    }
    for (int64_t y = -1; y <= height; y++) {
        *copy++ = bit_copy(grid, sheet, -1, y);
        *copy++ = bit_copy(grid, sheet, width, y);
    }
    return STATUS_OK;
}

static void list_lines(struct rim *rim, const struct sheet *sheet)
{
    const int64_t rows[] = {-1, sheet->rows - 1, sheet->rows};
    for (size_t panel = 0; panel < sheet->kernel->vector_words; panel++) {
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            const int64_t y = sheet->tier_tops[panel / sheet->shape.abreast] + rows[i];
            const int64_t seen = rim->ends_are_dead ? y : floor_mod(y, rect_height(sheet->area));
            const struct copy copy = {sheet_line(sheet, seen) + panel % sheet->shape.abreast,
                                      sheet_row(sheet, rows[i]) + panel};
            if (copy.from != copy.to)
                rim->lines[rim->line_count++] = copy;
        }
    }
}

enum status rim_init(struct rim *rim, const struct grid *grid, const struct sheet *sheet,
                     struct budget *budget, struct error *err)
{
    *rim = (struct rim){.ends_are_dead = !is_plain_torus(grid) || grid->size.height == 0};
    list_lines(rim, sheet);
    if (is_plain_torus(grid) || grid->topology == TOPOLOGY_PLANE)
        return STATUS_OK;
    return list_bits(rim, grid, sheet, budget, err);
}

void rim_release(struct rim *rim)
{
    budget_free(rim->bits);
    rim->bits = NULL;
}

static void copy_bits(uint64_t *memory, const struct copy *copy, const struct copy *end)
{
    for (; copy < end; copy++) {
        const uint64_t bit = memory[copy->from / 64] >> copy->from % 64 & 1;
        uint64_t *to = &memory[copy->to / 64];
        *to = (*to & ~(UINT64_C(1) << copy->to % 64)) | bit << copy->to % 64;
    }
}

void rim_fill(const struct rim *rim, const struct sheet *sheet, uint64_t *memory)
{
    const size_t step = sheet->kernel->vector_words, length = sheet->shape.stride;
    if (rim->ends_are_dead) {
        memset(memory + sheet_row(sheet, -1) - step, 0, length * sizeof *memory);
        memset(memory + sheet_row(sheet, sheet->rows) - step, 0, length * sizeof *memory);
    }
    if (!rim_is_local(rim)) {
        copy_bits(memory, rim->bits, rim->bits + rim->end_bits);
        sheet->kernel->fill_sides(memory + sheet_row(sheet, -1), &sheet->shape);
        sheet->kernel->fill_sides(memory + sheet_row(sheet, sheet->rows), &sheet->shape);
        copy_bits(memory, rim->bits + rim->end_bits, rim->bits + rim->all_bits);
    }
    for (size_t i = 0; i < rim->line_count; i++) {
        const uint64_t *from = memory + rim->lines[i].from - step;
        uint64_t *to = memory + rim->lines[i].to - step;
        for (size_t at = 0; at < length; at += step)
            to[at] = from[at];
    }
}
