#include "report/chart_data.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static struct bucket bucket_of(int128 value, int64_t generation)
{
    const struct chart_sample sample = {value, generation};
    return (struct bucket){sample, sample, value, value};
}

static struct series *series_new(const struct chart_data *data, struct series_name name,
                                 struct error *err)
{
    const size_t key_size = strlen(name.key) + 1;
    struct series *series = budget_alloc(data->budget, 1, sizeof *series + key_size, err);
    if (!series)
        return NULL;
    memcpy(series->key, name.key, key_size);
    text_abridge(series->legend_text, sizeof series->legend_text, name.legend_text);
    series->quantity = name.quantity;
    series->is_fraction = name.is_fraction;
    for (size_t i = 0; i < data->bucket_count; i++)
        series->buckets[i] = bucket_of(0, data->total->buckets[i].low.generation);
    return series;
}

enum status chart_data_new(struct chart_data **out, int64_t generation, struct budget *budget,
                           struct error *err)
{
    *out = NULL;
    struct chart_data *data = budget_alloc(budget, 1, sizeof *data, err);
    if (!data)
        return STATUS_LIMIT;
    data->budget = budget;
    data->generations_per_bucket = 1;
    data->first_generation = data->current_generation = generation;
    data->total = series_new(data, (struct series_name){"", "", "", false}, err);
    if (!data->total) {
        budget_free(data);
        return STATUS_LIMIT;
    }
    *out = data;
    return STATUS_OK;
}

static void drop_series_from(struct chart_data *data, size_t first)
{
    while (data->series_count > first)
        budget_free(data->series[--data->series_count]);
}

void chart_data_free(struct chart_data *data)
{
    if (!data)
        return;
    drop_series_from(data, 0);
    budget_free(data->total);
    budget_free(data);
}

static struct bucket merged(const struct bucket pair[2], const struct bucket totals[2])
{
    return (struct bucket){
        .low = pair[pair[1].low.value < pair[0].low.value].low,
        .high = pair[pair[1].high.value >= pair[0].high.value].high,
        .at_low_total = pair[totals[1].low.value < totals[0].low.value].at_low_total,
        .at_high_total = pair[totals[1].high.value >= totals[0].high.value].at_high_total,
    };
}

/* Merges the buckets `pair` and `pair` + 1. The total is merged last, since merging the others
 * reads it. */
static void merge_buckets(struct chart_data *data, size_t pair, size_t into)
{
    const struct bucket *totals = &data->total->buckets[pair];
    for (size_t i = 0; i < data->series_count; i++)
        data->series[i]->buckets[into] = merged(&data->series[i]->buckets[pair], totals);
    data->total->buckets[into] = merged(totals, totals);
}

static void halve_buckets(struct chart_data *data)
{
    data->bucket_count /= 2;
    data->generations_per_bucket *= 2;
    for (size_t i = 0; i < data->bucket_count; i++)
        merge_buckets(data, 2 * i, i);
}

static void record_current(const struct chart_data *data, struct series *series)
{
    series->buckets[data->bucket_count] = bucket_of(series->current, data->current_generation);
    series->current = 0;
}

void chart_data_end_generation(struct chart_data *data)
{
    const bool starts_bucket = data->generation_count++ % data->generations_per_bucket == 0;
    if (starts_bucket && data->bucket_count == CHART_BUCKETS)
        halve_buckets(data);
    record_current(data, data->total);
    for (size_t i = 0; i < data->series_count; i++)
        record_current(data, data->series[i]);
    if (starts_bucket)
        data->bucket_count++;
    else
        merge_buckets(data, data->bucket_count - 1, data->bucket_count - 1);
}

void chart_data_move_to(struct chart_data *data, int64_t generation)
{
    if (generation != data->current_generation)
        chart_data_end_generation(data);
    data->current_generation = generation;
}

static void add_to(struct series *series, int128 value)
{
    series->current += value;
    series->sum += (double)value;
}

/* The index of the series with this key, or else a free index, or else that of the series with the
 * smallest sum. */
static size_t slot_for(const struct chart_data *data, const char *key)
{
    size_t smallest = 0;
    for (size_t i = 0; i < data->series_count; i++) {
        if (strcmp(data->series[i]->key, key) == 0)
            return i;
        if (data->series[i]->sum < data->series[smallest]->sum)
            smallest = i;
    }
    return data->series_count < CHART_MAX_SERIES ? data->series_count : smallest;
}

enum status chart_data_add(struct chart_data *data, struct series_name name, int128 value,
                           struct error *err)
{
    add_to(data->total, value);
    const size_t slot = slot_for(data, name.key);
    struct series *occupant = slot < data->series_count ? data->series[slot] : NULL;
    if (!occupant || strcmp(occupant->key, name.key) != 0) {
        if (occupant && occupant->sum >= (double)value)
            return STATUS_OK;
        struct series *series = series_new(data, name, err);
        if (!series)
            return STATUS_LIMIT;
        data->series_count += !occupant;
        data->series[slot] = series;
        budget_free(occupant);
    }
    add_to(data->series[slot], value);
    return STATUS_OK;
}

static int compare_sums(const void *first, const void *second)
{
    const struct series *a = *(struct series *const *)first;
    const struct series *b = *(struct series *const *)second;
    if (a->sum != b->sum)
        return a->sum > b->sum ? -1 : 1;
    return strcmp(a->key, b->key);
}

static void subtract_from_total(struct chart_data *data, const struct series *series)
{
    for (size_t i = 0; i < data->bucket_count; i++) {
        data->total->buckets[i].low.value -= series->buckets[i].at_low_total;
        data->total->buckets[i].high.value -= series->buckets[i].at_high_total;
    }
}

void chart_data_keep_largest(struct chart_data *data, size_t count, const char *rest_text)
{
    qsort((void *)data->series, data->series_count, sizeof(struct series *), compare_sums);
    if (data->series_count <= count)
        return;
    drop_series_from(data, count);
    for (size_t i = 0; i < count; i++)
        subtract_from_total(data, data->series[i]);
    text_abridge(data->total->legend_text, sizeof data->total->legend_text, rest_text);
    data->series[data->series_count++] = data->total;
    data->total = NULL;
}
