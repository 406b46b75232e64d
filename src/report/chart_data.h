/* The data of a chart: series of values over the generations, in bounded memory. Each series has a
 * fixed number of buckets, which start with one generation each. When they run out, neighbouring
 * buckets are merged in pairs, keeping only their lowest and highest samples. */
#ifndef LIFE_REPORT_CHART_DATA_H
#define LIFE_REPORT_CHART_DATA_H

#include "base/budget.h"
#include "base/number.h"

enum { CHART_BUCKETS = 1280, CHART_MAX_SERIES = 128, SERIES_TEXT_SIZE = 24 };

/* The value of a series in one generation. */
struct chart_sample {
    int128 value;
    int64_t generation;
};

/* What is kept of one series for a stretch of consecutive samples. */
struct bucket {
    struct chart_sample low, high;
    /* This series' values in the generations in which the total was lowest and highest. With them,
     * chart_data_keep_largest can subtract the series from the total exactly. */
    int128 at_low_total, at_high_total;
};

struct series {
    char legend_text[SERIES_TEXT_SIZE];
    const char *quantity; /* what it measures; series of one quantity share an axis */
    bool is_fraction;     /* in the units of chart_axis.h */
    double sum;           /* over all generations */
    int128 current;       /* in the current generation */
    struct bucket buckets[CHART_BUCKETS + 1]; /* the spare one holds a sample until it is merged */
    char key[];
};

struct chart_data {
    struct budget *budget;
    struct series *series[CHART_MAX_SERIES];
    size_t series_count;
    struct series *total; /* of all values, also those that no series had room for */
    size_t bucket_count;
    uint64_t generation_count, generations_per_bucket;
    int64_t first_generation, current_generation;
};

/* The key identifies a series. */
struct series_name {
    const char *key, *legend_text, *quantity;
    bool is_fraction;
};

/* `generation` becomes the current one. On failure *out is NULL. */
MUST_CHECK enum status chart_data_new(struct chart_data **out, int64_t generation,
                                      struct budget *budget, struct error *err);
void chart_data_free(struct chart_data *data);

/* Ends the current generation and starts this later one. Does nothing if it is already current. */
void chart_data_move_to(struct chart_data *data, int64_t generation);

/* Adds to the value of a series in the current generation, which starts at zero. If there are too
 * many series, the one with the smallest sum is dropped, and counts only in the total. */
MUST_CHECK enum status chart_data_add(struct chart_data *data, struct series_name name,
                                      int128 value, struct error *err);

/* Records the values of the current generation. Call it once, after the last value is added. */
void chart_data_end_generation(struct chart_data *data);

/* Keeps the `count` series with the largest sums, largest first. If there are others, one more
 * series holds their sum. The last generation must have been ended. */
void chart_data_keep_largest(struct chart_data *data, size_t count, const char *rest_text);

#endif
