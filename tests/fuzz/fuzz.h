/* What the fuzz targets share. A target takes any bytes, and aborts if a requirement fails. */
#ifndef LIFE_TESTS_FUZZ_H
#define LIFE_TESTS_FUZZ_H

#include "base/input.h"
#include "base/output.h"
#include "pattern/pattern.h"
#include "rule/notation.h"

/* A NUL follows the last byte. */
struct bytes {
    char *at;
    size_t size;
};

typedef void fuzz_target(struct bytes input);
fuzz_target fuzz_rle, fuzz_plaintext, fuzz_life1, fuzz_macrocell, fuzz_mcell, fuzz_pbm, fuzz_npy,
    fuzz_rule, fuzz_apgcode, fuzz_merge, fuzz_rule_file, fuzz_rule_list;

/* Runs the target that the environment variable FUZZ_TARGET names. libFuzzer calls this. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); // NOLINT(*-identifier-naming)

/* Input is read within the small budget, so that the checks never exhaust the large one. */
extern struct budget small_budget, large_budget;
extern struct error err;

_Noreturn void fail_requirement(const char *condition, const char *file, int line);
#define require(condition)                                                                         \
    ((condition) ? (void)0 : fail_requirement(#condition, __FILE__, __LINE__))
#define require_ok(call) require((call) == STATUS_OK)

/* A failure must blame the input or a limit, and say why. */
void require_clear_refusal(enum status status);

/* Input that arrives a few bytes at a time, as from a pipe. It uses up `*rest`. */
void input_init_trickle(struct input *in, struct bytes *rest);

/* Output that is added to `*bytes`, which starts as zeros. The caller frees `at`. */
void output_init_bytes(struct output *out, struct bytes *bytes);

bool same_bytes(struct bytes a, struct bytes b);
bool same_rule_and_grid(const struct rule *rule_a, const struct grid *grid_a,
                        const struct rule *rule_b, const struct grid *grid_b);

#endif
