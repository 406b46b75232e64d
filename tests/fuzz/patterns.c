/* The readers of pattern files. What is read must not depend on the pieces in which the bytes
 * arrive, and must come back from every format that it is written in. */
#include <stdlib.h>
#include <string.h>

#include "format/life1.h"
#include "format/macrocell.h"
#include "format/plaintext.h"
#include "fuzz.h"
#include "pattern/compare.h"
#include "pattern/edit.h"

/* More is slow to write, and takes no other path. */
enum { MOST_PATTERNS = 4, MOST_CELLS = 5000, MOST_AREA = 1 << 16 };

static const struct promise {
    const char *format;
    bool keeps_rule, keeps_place, keeps_all;
} promises[] = {
    {"rle", true, true, true},     {"mc", true, true, true},      {"life106", true, true, false},
    {"cells", true, false, false}, {"text", false, false, false},
};

static struct pattern_reader *reader_of(struct input *in, struct budget *budget)
{
    struct pattern_reader *reader;
    require_ok(pattern_reader_new(&reader, in, &(struct read_options){.budget = budget}, &err));
    return reader;
}

static struct bytes written(const char *name, const struct pattern *pattern)
{
    size_t index = 0;
    while (strcmp(format_at(index)->name, name) != 0)
        index++;
    static struct output out;
    struct bytes text = {0};
    output_init_bytes(&out, &text);
    const struct write_options options = {.budget = &ample_budget};
    require_ok(format_at(index)->write(&out, pattern, &options, &err));
    require_ok(output_flush(&out, &err));
    return text;
}

static struct pattern read_back(struct bytes text)
{
    static struct input in;
    input_init_memory(&in, text.at, text.size);
    struct pattern_reader *reader = reader_of(&in, &ample_budget);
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
    if (population_of(a) <= MOST_CELLS)
        require_ok(cells_equal(a->cells, b->cells, &equal, &ample_budget, &err));
    require(equal && rect_equal(bounds_of(a), bounds_of(b)));
}

static void require_same_notes(const struct pattern *a, const struct pattern *b)
{
    require(a->generation == b->generation);
    require(same_bytes((struct bytes){a->comments.lines, a->comments.length},
                       (struct bytes){b->comments.lines, b->comments.length}));
}

static void require_round_trip(const struct pattern *pattern, const struct promise *promise)
{
    const struct bytes first = written(promise->format, pattern);
    struct pattern again = read_back(first);
    if (promise->keeps_rule) {
        require(same_rule_and_grid(pattern->rule, &pattern->grid, again.rule, &again.grid));
        require(!rule_alternates(again.rule) || again.generation % 2 == pattern->generation % 2);
        const struct bytes second = written(promise->format, &again);
        require(same_bytes(first, second));
        free(second.at);
    }
    if (promise->keeps_all)
        require_same_notes(pattern, &again);
    if (!promise->keeps_place) {
        const struct rect from = bounds_of(&again), to = bounds_of(pattern);
        require_ok(cells_move(&again.cells, (struct point){to.left - from.left, to.top - from.top},
                              &ample_budget, &err));
    }
    require_same_cells(pattern, &again);
    pattern_release(&again);
    free(first.at);
}

static bool is_quick_to_write(const struct pattern *pattern, const struct promise *promise)
{
    if (population_of(pattern) > MOST_CELLS)
        return strcmp(promise->format, "mc") == 0;
    const struct rect box = bounds_of(pattern);
    const uint128 area = (uint128)max64(rect_width(box) + 1, pattern->grid.size.width) *
                         (uint128)max64(rect_height(box) + 1, pattern->grid.size.height);
    return promise->keeps_place || area <= MOST_AREA;
}

static void check_pattern(struct pattern *whole, struct pattern *pieced)
{
    require(same_rule_and_grid(whole->rule, &whole->grid, pieced->rule, &pieced->grid));
    require_same_notes(whole, pieced);
    require_same_cells(whole, pieced);
    require(rect_contains(grid_rect(&whole->grid), bounds_of(whole)));
    for (size_t i = 0; i < COUNT_OF(promises); i++)
        if (is_quick_to_write(whole, &promises[i]))
            require_round_trip(whole, &promises[i]);
}

/* Returns whether another pattern follows. */
static bool check_next(struct pattern_reader *at_once, struct pattern_reader *in_pieces)
{
    struct pattern whole, pieced;
    const enum status status = pattern_reader_next(at_once, &whole, &err);
    const struct error first = err;
    if (status != STATUS_OK && first.over_budget)
        return false;
    require(pattern_reader_next(in_pieces, &pieced, &err) == status);
    if (status == STATUS_OK) {
        /* Queries of a tree fill caches, which are charged to its own budget. */
        const size_t limit = small_budget.limit;
        small_budget.limit = ample_budget.limit;
        check_pattern(&whole, &pieced);
        small_budget.limit = limit;
        pattern_release(&whole);
        pattern_release(&pieced);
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
    struct pattern_reader *in_pieces = reader_of(&trickle, &ample_budget);
    for (int count = 0; count < MOST_PATTERNS && check_next(at_once, in_pieces);)
        count++;
    pattern_reader_free(at_once);
    pattern_reader_free(in_pieces);
}

static struct span first_line(struct bytes input)
{
    return (struct span){input.at, input.at + strcspn(input.at, "\r\n")};
}

/* RLE is what remains when no other format fits, so this covers telling the format too. The other
 * targets keep to their own format, lest the fuzzer stray from it. */
void fuzz_rle(struct bytes input)
{
    check_stream(input);
}

void fuzz_plaintext(struct bytes input)
{
    if (plaintext_recognises(first_line(input)))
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
