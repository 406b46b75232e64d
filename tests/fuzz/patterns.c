/* The readers of pattern files. What is read must not depend on the pieces in which the bytes
 * arrive, and must come back from every format that it is written in. */
#include <stdlib.h>
#include <string.h>

#include "format/life1.h"
#include "format/macrocell.h"
#include "format/mcell.h"
#include "format/npy.h"
#include "format/pbm.h"
#include "fuzz.h"
#include "pattern/compare.h"
#include "pattern/edit.h"

/* Larger inputs are slow to write, and reach no further code. */
enum { MAX_PATTERNS = 4, MAX_CELLS = 5000, MAX_AREA = 1 << 16 };

/* What survives being written in each format and read again. Metadata is the generation and the
 * comments. */
static const struct guarantee {
    const char *format;
    bool keeps_rule, keeps_position, keeps_metadata;
} guarantees[] = {
    {"rle", true, true, true},     {"mc", true, true, true},      {"life106", true, true, false},
    {"cells", true, false, false}, {"text", false, false, false}, {"pbm", false, false, false},
    {"npy", false, false, false},
};

static struct pattern_reader *reader_of(struct input *in, struct budget *budget)
{
    struct pattern_reader *reader;
    require_ok(pattern_reader_new(&reader, in, &(struct read_options){.budget = budget}, &err));
    return reader;
}

static const struct format *format_named(const char *name)
{
    size_t index = 0;
    while (strcmp(format_at(index)->name, name) != 0)
        index++;
    return format_at(index);
}

static struct bytes written(const char *name, const struct pattern *pattern)
{
    static struct output out;
    struct bytes text = {0};
    output_init_bytes(&out, &text);
    const struct write_options options = {.budget = &large_budget};
    require_ok(format_named(name)->write(&out, pattern, &options, &err));
    require_ok(output_flush(&out, &err));
    return text;
}

static struct pattern read_back(struct bytes text)
{
    static struct input in;
    input_init_memory(&in, text.at, text.size);
    struct pattern_reader *reader = reader_of(&in, &large_budget);
    struct pattern pattern;
    bool more;
    require_ok(pattern_reader_only(reader, &pattern, &more, &err));
    require(!more);
    pattern_reader_free(reader);
    return pattern;
}

static struct rect bounds_of(const struct pattern *pattern)
{
    struct rect bounds;
    require_ok(cells_bounds(pattern->cells, &bounds, &err));
    return bounds;
}

static uint128 population_of(const struct pattern *pattern)
{
    uint128 population;
    require_ok(cells_population(pattern->cells, &population, &err));
    return population;
}

static void require_same_cells(const struct pattern *a, const struct pattern *b)
{
    bool equal = population_of(a) == population_of(b);
    if (population_of(a) <= MAX_CELLS)
        require_ok(cells_equal(a->cells, b->cells, &equal, &large_budget, &err));
    require(equal && rect_equal(bounds_of(a), bounds_of(b)));
}

static void require_same_metadata(const struct pattern *a, const struct pattern *b)
{
    require(a->generation == b->generation);
    require(same_bytes((struct bytes){a->comments.lines, a->comments.length},
                       (struct bytes){b->comments.lines, b->comments.length}));
}

static void require_round_trip(const struct pattern *pattern, const struct guarantee *guarantee)
{
    const struct bytes first = written(guarantee->format, pattern);
    struct pattern again = read_back(first);
    if (guarantee->keeps_rule) {
        require(same_rule_and_grid(pattern->rule, &pattern->grid, again.rule, &again.grid));
        require(!rule_alternates(again.rule) || again.generation % 2 == pattern->generation % 2);
        const struct bytes second = written(guarantee->format, &again);
        require(same_bytes(first, second));
        free(second.at);
    }
    if (guarantee->keeps_metadata)
        require_same_metadata(pattern, &again);
    if (!guarantee->keeps_position) {
        const struct rect from = bounds_of(&again), to = bounds_of(pattern);
        require_ok(cells_move(&again.cells, (struct point){to.left - from.left, to.top - from.top},
                              &large_budget, &err));
    }
    require_same_cells(pattern, &again);
    pattern_release(&again);
    free(first.at);
}

static bool is_quick_to_write(const struct pattern *pattern, const struct guarantee *guarantee)
{
    if (rule_is_embedded(pattern->rule) && !guarantee->keeps_metadata)
        return false;
    if (population_of(pattern) > MAX_CELLS)
        return strcmp(guarantee->format, "mc") == 0;
    const struct rect box = bounds_of(pattern);
    const uint128 area = ((uint128)max64(rect_width(box), pattern->grid.size.width) + 1) *
                         ((uint128)max64(rect_height(box), pattern->grid.size.height) + 1);
    return guarantee->keeps_position || area <= MAX_AREA;
}

/* A format that does not keep the rule cannot say that its values are states. */
static bool keeps_states(const struct pattern *pattern, const struct guarantee *guarantee)
{
    return rule_states(pattern->rule) == 2 ||
           (guarantee->keeps_rule && format_named(guarantee->format)->holds_states);
}

static void check_pattern(struct pattern *whole, struct pattern *chunked)
{
    require(same_rule_and_grid(whole->rule, &whole->grid, chunked->rule, &chunked->grid));
    require_same_metadata(whole, chunked);
    require_same_cells(whole, chunked);
    require(rect_contains(grid_rect(&whole->grid), bounds_of(whole)));
    for (size_t i = 0; i < COUNT_OF(guarantees); i++)
        if (keeps_states(whole, &guarantees[i]) && is_quick_to_write(whole, &guarantees[i]))
            require_round_trip(whole, &guarantees[i]);
}

/* Returns whether another pattern follows. */
static bool check_next(struct pattern_reader *at_once, struct pattern_reader *in_pieces)
{
    struct pattern whole, chunked;
    const enum status status = pattern_reader_next(at_once, &whole, &err);
    const struct error first = err;
    if (status != STATUS_OK && first.over_budget)
        return false;
    require(pattern_reader_next(in_pieces, &chunked, &err) == status);
    if (status == STATUS_OK) {
        /* Queries of a tree fill caches, which are charged to its own budget. */
        const size_t limit = small_budget.limit;
        small_budget.limit = large_budget.limit;
        check_pattern(&whole, &chunked);
        small_budget.limit = limit;
        pattern_release(&whole);
        pattern_release(&chunked);
    } else {
        require_clear_refusal(status);
        require(strcmp(first.message, err.message) == 0 &&
                first.location.line == err.location.line);
    }
    bool more, more_in_pieces;
    require_ok(pattern_reader_has_more(at_once, &more, &err));
    require_ok(pattern_reader_has_more(in_pieces, &more_in_pieces, &err));
    require(more == more_in_pieces);
    return more;
}

static void check_stream(struct bytes input)
{
    static struct input memory, trickle;
    input_init_memory(&memory, input.at, input.size);
    input_init_trickle(&trickle, &input);
    struct pattern_reader *at_once = reader_of(&memory, &small_budget);
    struct pattern_reader *in_pieces = reader_of(&trickle, &large_budget);
    for (int count = 0; count < MAX_PATTERNS && check_next(at_once, in_pieces);)
        count++;
    pattern_reader_free(at_once);
    pattern_reader_free(in_pieces);
}

static struct span first_line(struct bytes input)
{
    return (struct span){input.at, input.at + strcspn(input.at, "\r\n")};
}

/* RLE is assumed when no other format matches, so this target also covers format detection. The
 * other targets ignore input in any format but their own, to keep the fuzzer on it. */
void fuzz_rle(struct bytes input)
{
    check_stream(input);
}

/* Nearly any text may be a board, but none needs the '$' of RLE. */
void fuzz_plaintext(struct bytes input)
{
    if (!memchr(input.at, '$', input.size))
        check_stream(input);
}

void fuzz_life1(struct bytes input)
{
    if (span_starts_with(first_line(input), LIFE1_SIGNATURE))
        check_stream(input);
}

void fuzz_macrocell(struct bytes input)
{
    if (span_starts_with(first_line(input), MACROCELL_SIGNATURE))
        check_stream(input);
}

void fuzz_mcell(struct bytes input)
{
    if (span_starts_with(first_line(input), MCELL_SIGNATURE))
        check_stream(input);
}

void fuzz_pbm(struct bytes input)
{
    if (pbm_recognises(first_line(input)))
        check_stream(input);
}

void fuzz_npy(struct bytes input)
{
    if (span_starts_with(first_line(input), NPY_SIGNATURE))
        check_stream(input);
}
