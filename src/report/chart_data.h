/* Series of values over the generations, in bounded memory. When the buckets run out, neighbours
 * are joined, and each keeps only the lowest and the highest sample of each series. */
#ifndef LIFE_REPORT_CHART_DATA_H
#define LIFE_REPORT_CHART_DATA_H

#include "base/budget.h"
#include "base/number.h"

enum { CHART_BUCKETS = 1280, CHART_MAX_SERIES = 128, SERIES_LABEL_SIZE = 24 };

struct sample {
    int128 value;
    int64_t generation;
};

struct bucket {
    struct sample low, high;
    /* The values when the total was lowest and highest. They let any series be taken out of the
     * total afterwards, with a result that is still true of those two generations. */
    int128 at_low_total, at_high_total;
};

struct series {
    char label[SERIES_LABEL_SIZE];
    const char *quantity; /* what it measures; series of one quantity share an axis */
    double sum;           /* over all generations */
    int128 current;       /* in the open generation */
    struct bucket buckets[CHART_BUCKETS + 1]; /* the last is for a sample about to be joined */
    char key[];
};

struct chart_history {
    struct budget *budget;
    struct series *series[CHART_MAX_SERIES];
    size_t series_count;
    struct series *total; /* of all values, also those that no series had room for */
    size_t bucket_count;
    uint64_t generation_count, generations_per_bucket;
    int64_t first_generation, open_generation;
};

/* The key tells series apart. */
struct series_name {
    const char *key, *label, *quantity;
};

/* Opens the first generation. On failure *out is NULL. */
MUST_CHECK enum status chart_history_new(struct chart_history **out, int64_t generation,
                                         struct budget *budget, struct error *err);
void chart_history_free(struct chart_history *history);

/* Closes the open generation and opens this later one, unless it is open already. */
void chart_history_move_to(struct chart_history *history, int64_t generation);

/* Adds to a series in the open generation, where each starts at zero. If there are too many series,
 * the one with the least sum lives on only in the total. */
MUST_CHECK enum status chart_history_add(struct chart_history *history, struct series_name name,
                                         int128 value, struct error *err);

/* Closes the open generation. Nothing may be added afterwards. */
void chart_history_close(struct chart_history *history);

/* Of a closed history: keeps the `count` series with the greatest sums, greatest first, followed by
 * one for all the rest if there is any. */
void chart_history_keep_greatest(struct chart_history *history, size_t count,
                                 const char *rest_label);

#endif
