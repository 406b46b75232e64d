#include <inttypes.h>

#include "format/life1.h"
#include "format/limits.h"
#include "format/writer.h"

static void write_row(void *context, int64_t y, const struct row_word *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (uint64_t bits = words[i].bits; bits; bits &= bits - 1)
            output_printf(context, "%" PRId64 " %" PRId64 "\n", words[i].x + __builtin_ctzll(bits),
                          y);
}

/* An empty comment gets no trailing blank. */
static const char *comment_prefix(char kind, struct span text)
{
    return kind != 'C' || span_length(text) > 0 ? "#D " : "#D";
}

static enum status write_whole(struct output *out, const struct pattern *pattern,
                               const struct write_options *options, struct error *err)
{
    uint128 population;
    TRY(cells_population(pattern->cells, &population, err));
    if (population > MAX_LIFE106_POPULATION)
        return fail_too_populous(population, "Life 1.06", err);
    const struct preamble_style style = {LIFE1_SIGNATURE "6\n", comment_prefix, "#R "};
    TRY(write_labelled_preamble(out, pattern, &style, err));
    TRY(write_rows(out, pattern->cells, WHOLE_PLANE, write_row, out, options->budget, err));
    return output_check(out, err);
}

enum status life106_write(struct output *out, const struct pattern *pattern,
                          const struct write_options *options, struct error *err)
{
    return write_cropped(out, pattern, options, write_whole, err);
}
