#include "pattern/soup.h"

#include <inttypes.h>
#include <string.h>

/* libmd has FreeBSD's header and names. NetBSD differs in the header, and OpenBSD in both. */
#if __has_include(<sha256.h>)
#include <sha256.h>
#else
#include <sha2.h>
#endif
#ifdef __OpenBSD__
#define SHA256_CTX SHA2_CTX
#define SHA256_Init SHA256Init
#define SHA256_Update SHA256Update
#define SHA256_Final SHA256Final
#endif

#include "pattern/blocks.h"

enum { DENSITY_BITS = 32 };

static void hash_seed(const char *seed, uint8_t digest[SHA256_DIGEST_LENGTH])
{
    SHA256_CTX context;
    SHA256_Init(&context);
    SHA256_Update(&context, (const uint8_t *)seed, strlen(seed));
    SHA256_Final(digest, &context);
}

/* SplitMix64. */
static uint64_t next_random(uint64_t *state)
{
    return mix64(*state += GOLDEN_RATIO_64);
}

/* Returns 64 cells, each alive with probability threshold / 2^32. It goes through the bits of the
 * threshold from the lowest. For a 1, OR with a random word turns a probability p into (1 + p) / 2;
 * for a 0, AND turns it into p / 2. */
static uint64_t random_word(uint64_t *state, uint64_t threshold)
{
    if (threshold >> DENSITY_BITS)
        return UINT64_MAX;
    uint64_t word = 0;
    for (int digit = __builtin_ctzll(threshold); digit < DENSITY_BITS; digit++)
        word = threshold >> digit & 1 ? word | next_random(state) : word & next_random(state);
    return word;
}

static enum status fill(struct blocks *blocks, struct rect area, uint64_t threshold,
                        const char *seed, struct error *err)
{
    uint8_t digest[SHA256_DIGEST_LENGTH];
    hash_seed(seed, digest);
    uint64_t state = 0;
    for (size_t i = 0; i < sizeof state; i++)
        state = state << 8 | digest[i];
    const struct point first = block_corner((struct point){area.left, area.top});
    for (struct point corner = first; corner.y < area.bottom; corner.y += BLOCK_SIDE) {
        for (corner.x = first.x; corner.x < area.right; corner.x += BLOCK_SIDE) {
            struct block *block;
            TRY(blocks_find_or_add(blocks, corner, &block, err));
            for (int y = 0; y < BLOCK_SIDE; y++)
                block->rows[y] = random_word(&state, threshold);
            if (!rect_contains(area, block_rect(corner)))
                block_clip(block, corner, area);
        }
    }
    return STATUS_OK;
}

enum status soup_random(struct cells **out, struct size size, double density, const char *seed,
                        struct budget *budget, struct error *err)
{
    *out = NULL;
    const uint64_t threshold = (uint64_t)(density * (double)(UINT64_C(1) << DENSITY_BITS));
    const int64_t fewest_blocks = (size.width / BLOCK_SIDE + 1) * (size.height / BLOCK_SIDE + 1);
    if (threshold > 0 && (uint64_t)fewest_blocks > budget->limit / sizeof(struct block))
        return fail(err, STATUS_LIMIT, "a soup of %" PRId64 "x%" PRId64 " passes --max-memory",
                    size.width, size.height);
    struct blocks *blocks;
    TRY(blocks_new(&blocks, budget, err));
    const enum status status =
        threshold > 0 ? fill(blocks, rect_centred(size), threshold, seed, err) : STATUS_OK;
    return cells_hand_over(out, blocks_cells(blocks), status);
}

struct size soup_size(const struct soup_kind *kind, const char *seed)
{
    return soup_is_random(kind) ? kind->random : soup_symmetry_size(kind->symmetry, seed);
}

enum status soup_new(struct cells **out, const struct soup_kind *kind, const char *seed,
                     struct budget *budget, struct error *err)
{
    if (soup_is_random(kind))
        return soup_random(out, kind->random, kind->density, seed, budget, err);
    uint8_t digest[SHA256_DIGEST_LENGTH];
    hash_seed(seed, digest);
    return soup_symmetry_cells(out, kind->symmetry, seed, digest, budget, err);
}
