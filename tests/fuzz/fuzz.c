#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    fuzz_target *run;
} targets[] = {
    {"rle", fuzz_rle},
    {"plaintext", fuzz_plaintext},
    {"life1", fuzz_life1},
    {"macrocell", fuzz_macrocell},
    {"rule", fuzz_rule},
    {"apgcode", fuzz_apgcode},
    {"mcell", fuzz_mcell},
    {"merge", fuzz_merge},
    {"pbm", fuzz_pbm},
    {"npy", fuzz_npy},
    {"rule_file", fuzz_rule_file},
    {"rule_list", fuzz_rule_list},
};

struct budget small_budget = {.limit = 2 << 20}, large_budget = {.limit = 128 << 20};
struct error err;

void fail_requirement(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: not so: %s\nthe last message: %s\n", file, line, condition,
            err.message);
    abort();
}

static fuzz_target *target_named(const char *name)
{
    for (size_t i = 0; name && i < COUNT_OF(targets); i++)
        if (strcmp(name, targets[i].name) == 0)
            return targets[i].run;
    fail_requirement("FUZZ_TARGET names a target", __FILE__, __LINE__);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct bytes input = {calloc(size + 1, 1), size};
    require(input.at);
    memcpy(input.at, data, size);
    err = (struct error){0};
    target_named(getenv("FUZZ_TARGET"))(input);
    free(input.at);
    require(small_budget.used == 0 && large_budget.used == 0);
    return 0;
}

void require_clear_refusal(enum status status)
{
    require(status == STATUS_BAD_INPUT || status == STATUS_LIMIT);
    require(*err.message);
}

static enum status read_piece(void *source, uint8_t *bytes, size_t capacity, size_t *count,
                              struct error *error)
{
    (void)error;
    struct bytes *rest = source;
    *count = min_size(min_size(1 + mix64(rest->size) % 7, capacity), rest->size);
    memcpy(bytes, rest->at, *count);
    *rest = (struct bytes){rest->at + *count, rest->size - *count};
    return STATUS_OK;
}

void input_init_trickle(struct input *in, struct bytes *rest)
{
    input_init(in, read_piece, rest);
}

static enum status append(void *target, const uint8_t *more, size_t count, struct error *error)
{
    (void)error;
    struct bytes *bytes = target;
    char *larger = realloc(bytes->at, bytes->size + count + 1);
    require(larger);
    memcpy(larger + bytes->size, more, count);
    *bytes = (struct bytes){larger, bytes->size + count};
    larger[bytes->size] = '\0';
    return STATUS_OK;
}

void output_init_bytes(struct output *out, struct bytes *bytes)
{
    output_init(out, append, bytes);
}

bool same_bytes(struct bytes a, struct bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.at, b.at, a.size) == 0);
}

bool same_rule_and_grid(const struct rule *rule_a, const struct grid *grid_a,
                        const struct rule *rule_b, const struct grid *grid_b)
{
    return memcmp(rule_a->table, rule_b->table, sizeof rule_a->table) == 0 &&
           grid_a->topology == grid_b->topology &&
           rect_equal(grid_rect(grid_a), grid_rect(grid_b)) && grid_a->shift.x == grid_b->shift.x &&
           grid_a->shift.y == grid_b->shift.y && grid_a->twisted_width == grid_b->twisted_width;
}
