#include "engine/dense/halo.h"

#include <string.h>

bool halo_sides_wrap(const struct grid *grid)
{
    return grid_is_plain_torus(grid) && grid->size.width != 0;
}

static struct halo_copy bit_copy(const struct grid *grid, const struct bitgrid *bitgrid, int64_t x,
                                 int64_t y)
{
    const struct rect area = bitgrid->area;
    struct point source = {area.left + x, area.top + y};
    grid_wrap(grid, &source);
    return (struct halo_copy){
        bitgrid_bit_offset(bitgrid, source.x - area.left, source.y - area.top),
        bitgrid_bit_offset(bitgrid, x, y)};
}

static enum status list_bit_copies(struct halo *halo, const struct grid *grid,
                                   const struct bitgrid *bitgrid, struct budget *budget,
                                   struct error *err)
{
    const int64_t width = grid->size.width, height = grid->size.height;
    halo->top_and_bottom_bits = 2 * (size_t)width;
    halo->bit_count = halo->top_and_bottom_bits + 2 * ((size_t)height + 2);
    struct halo_copy *copy = halo->bits = budget_alloc(budget, halo->bit_count, sizeof *copy, err);
    if (!copy)
        return STATUS_LIMIT;
    for (int64_t x = 0; x < width; x++) {
        *copy++ = bit_copy(grid, bitgrid, x, -1);
        *copy++ = bit_copy(grid, bitgrid, x, height);
    }
    for (int64_t y = -1; y <= height; y++) {
        *copy++ = bit_copy(grid, bitgrid, -1, y);
        *copy++ = bit_copy(grid, bitgrid, width, y);
    }
    return STATUS_OK;
}

static void list_row_copies(struct halo *halo, const struct bitgrid *bitgrid)
{
    const int64_t rows[] = {-1, bitgrid->rows - 1, bitgrid->rows};
    for (size_t subgrid = 0; subgrid < bitgrid->kernel->vector_words; subgrid++) {
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            const int64_t y = bitgrid->subgrid_tops[subgrid / bitgrid->shape.across] + rows[i];
            const int64_t source =
                halo->top_and_bottom_dead ? y : floor_mod(y, rect_height(bitgrid->area));
            const struct halo_copy copy = {bitgrid_offset_of_y(bitgrid, source) +
                                               subgrid % bitgrid->shape.across,
                                           bitgrid_row_offset(bitgrid, rows[i]) + subgrid};
            if (copy.from != copy.to)
                halo->rows[halo->row_count++] = copy;
        }
    }
}

enum status halo_init(struct halo *halo, const struct grid *grid, const struct bitgrid *bitgrid,
                      struct budget *budget, struct error *err)
{
    *halo =
        (struct halo){.top_and_bottom_dead = !grid_is_plain_torus(grid) || grid->size.height == 0};
    list_row_copies(halo, bitgrid);
    if (grid_is_plain_torus(grid) || grid->topology == TOPOLOGY_PLANE)
        return STATUS_OK;
    return list_bit_copies(halo, grid, bitgrid, budget, err);
}

void halo_release(struct halo *halo)
{
    budget_free(halo->bits);
    halo->bits = NULL;
}

static void copy_bits(uint64_t *memory, const struct halo_copy *copy, const struct halo_copy *end)
{
    for (; copy < end; copy++) {
        const uint64_t bit = memory[copy->from / 64] >> copy->from % 64 & 1;
        uint64_t *to = &memory[copy->to / 64];
        *to = (*to & ~(UINT64_C(1) << copy->to % 64)) | bit << copy->to % 64;
    }
}

static void fill_bits(const struct halo *halo, const struct bitgrid *bitgrid, uint64_t *plane)
{
    copy_bits(plane, halo->bits, halo->bits + halo->top_and_bottom_bits);
    bitgrid->kernel->fill_sides(plane + bitgrid_row_offset(bitgrid, -1), &bitgrid->shape);
    bitgrid->kernel->fill_sides(plane + bitgrid_row_offset(bitgrid, bitgrid->rows),
                                &bitgrid->shape);
    copy_bits(plane, halo->bits + halo->top_and_bottom_bits, halo->bits + halo->bit_count);
}

void halo_fill(const struct halo *halo, const struct bitgrid *bitgrid, uint64_t *memory)
{
    const size_t step = bitgrid->kernel->vector_words, length = bitgrid->shape.stride;
    if (halo->top_and_bottom_dead) {
        memset(memory + bitgrid_row_offset(bitgrid, -1) - step, 0, length * sizeof *memory);
        memset(memory + bitgrid_row_offset(bitgrid, bitgrid->rows) - step, 0,
               length * sizeof *memory);
    }
    if (!halo_is_local(halo))
        for (size_t at = 0; at < length; at += bitgrid->shape.plane_stride)
            fill_bits(halo, bitgrid, memory + at);
    for (size_t i = 0; i < halo->row_count; i++) {
        const uint64_t *from = memory + halo->rows[i].from - step;
        uint64_t *to = memory + halo->rows[i].to - step;
        for (size_t at = 0; at < length; at += step)
            to[at] = from[at];
    }
}
