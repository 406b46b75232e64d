#include <inttypes.h>

#include "format/life1.h"
#include "format/limits.h"
#include "format/writer.h"

static void write_row(void *context, int64_t y, const struct word *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (uint64_t bits = words[i].bits; bits; bits &= bits - 1)
            output_printf(context, "%" PRId64 " %" PRId64 "\n", words[i].x + __builtin_ctzll(bits),
                          y);
}

static void write_head(struct output *out, const struct pattern *pattern)
{
    char kind, rule[NOTATION_SIZE];
    struct span text;
    output_text(out, LIFE1_SIGNATURE "6\n");
    for (size_t offset = 0; next_comment(&pattern->comments, &offset, &kind, &text);) {
        output_text(out, kind != 'C' || span_length(text) > 0 ? "#D " : "#D");
        write_labelled_comment(out, kind, text);
    }
    if (!is_life_on_plane(pattern))
        output_printf(out, "#R %s\n", notation_text(pattern->rule, &pattern->grid, rule));
    write_parity(out, '#', pattern);
}

static enum status write_cells(struct output *out, const struct pattern *pattern,
                               struct cells *cells, const struct write_options *options,
                               struct error *err)
{
    uint128 population;
    TRY(cells_population(cells, &population, err));
    if (population > MAX_LIFE106_POPULATION)
        return fail_too_populous(population, "Life 1.06", err);
    TRY(check_labelled_comments(&pattern->comments, err));
    write_head(out, pattern);
    TRY(write_rows(out, cells, WHOLE_PLANE, write_row, out, options->budget, err));
    return output_check(out, err);
}

enum status life106_write(struct output *out, const struct pattern *pattern,
                          const struct write_options *options, struct error *err)
{
    return write_cells_in_view(out, pattern, options, write_cells, err);
}
