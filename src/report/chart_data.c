#include "report/chart_data.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static struct bucket bucket_of(int128 value, int64_t generation)
{
    const struct sample sample = {value, generation};
    return (struct bucket){sample, sample, value, value};
}

static struct series *series_new(const struct chart_history *history, struct series_name name,
                                 struct error *err)
{
    const size_t key_size = strlen(name.key) + 1;
    struct series *series = budget_alloc(history->budget, 1, sizeof *series + key_size, err);
    if (!series)
        return NULL;
    memcpy(series->key, name.key, key_size);
    text_abridge(series->label, sizeof series->label, name.label);
    series->quantity = name.quantity;
    for (size_t i = 0; i < history->bucket_count; i++)
        series->buckets[i] = bucket_of(0, history->total->buckets[i].low.generation);
    return series;
}

enum status chart_history_new(struct chart_history **out, int64_t generation, struct budget *budget,
                              struct error *err)
{
    *out = NULL;
    struct chart_history *history = budget_alloc(budget, 1, sizeof *history, err);
    if (!history)
        return STATUS_LIMIT;
    history->budget = budget;
    history->generations_per_bucket = 1;
    history->first_generation = history->open_generation = generation;
    history->total = series_new(history, (struct series_name){"", "", ""}, err);
    if (!history->total) {
        budget_free(history);
        return STATUS_LIMIT;
    }
    *out = history;
    return STATUS_OK;
}

static void drop_series_from(struct chart_history *history, size_t first)
{
    while (history->series_count > first)
        budget_free(history->series[--history->series_count]);
}

void chart_history_free(struct chart_history *history)
{
    if (!history)
        return;
    drop_series_from(history, 0);
    budget_free(history->total);
    budget_free(history);
}

static struct bucket joined(const struct bucket pair[2], const struct bucket totals[2])
{
    return (struct bucket){
        .low = pair[pair[1].low.value < pair[0].low.value].low,
        .high = pair[pair[1].high.value >= pair[0].high.value].high,
        .at_low_total = pair[totals[1].low.value < totals[0].low.value].at_low_total,
        .at_high_total = pair[totals[1].high.value >= totals[0].high.value].at_high_total,
    };
}

/* Joins the buckets `pair` and `pair` + 1. The total comes last, since the others consult it. */
static void join_buckets(struct chart_history *history, size_t pair, size_t into)
{
    const struct bucket *totals = &history->total->buckets[pair];
    for (size_t i = 0; i < history->series_count; i++)
        history->series[i]->buckets[into] = joined(&history->series[i]->buckets[pair], totals);
    history->total->buckets[into] = joined(totals, totals);
}

static void halve_buckets(struct chart_history *history)
{
    history->bucket_count /= 2;
    history->generations_per_bucket *= 2;
    for (size_t i = 0; i < history->bucket_count; i++)
        join_buckets(history, 2 * i, i);
}

static void record_current(const struct chart_history *history, struct series *series)
{
    series->buckets[history->bucket_count] = bucket_of(series->current, history->open_generation);
    series->current = 0;
}

void chart_history_close(struct chart_history *history)
{
    const bool starts_bucket = history->generation_count++ % history->generations_per_bucket == 0;
    if (starts_bucket && history->bucket_count == CHART_BUCKETS)
        halve_buckets(history);
    record_current(history, history->total);
    for (size_t i = 0; i < history->series_count; i++)
        record_current(history, history->series[i]);
    if (starts_bucket)
        history->bucket_count++;
    else
        join_buckets(history, history->bucket_count - 1, history->bucket_count - 1);
}

void chart_history_move_to(struct chart_history *history, int64_t generation)
{
    if (generation != history->open_generation)
        chart_history_close(history);
    history->open_generation = generation;
}

static void add_to(struct series *series, int128 value)
{
    series->current += value;
    series->sum += (double)value;
}

/* The series with this key; else a free place; else the series with the least sum. */
static size_t place_for(const struct chart_history *history, const char *key)
{
    size_t least = 0;
    for (size_t i = 0; i < history->series_count; i++) {
        if (strcmp(history->series[i]->key, key) == 0)
            return i;
        if (history->series[i]->sum < history->series[least]->sum)
            least = i;
    }
    return history->series_count < CHART_MAX_SERIES ? history->series_count : least;
}

enum status chart_history_add(struct chart_history *history, struct series_name name, int128 value,
                              struct error *err)
{
    add_to(history->total, value);
    history->total->quantity = name.quantity;
    const size_t place = place_for(history, name.key);
    struct series *holder = place < history->series_count ? history->series[place] : NULL;
    if (!holder || strcmp(holder->key, name.key) != 0) {
        if (holder && holder->sum >= (double)value)
            return STATUS_OK;
        struct series *series = series_new(history, name, err);
        if (!series)
            return STATUS_LIMIT;
        history->series_count += !holder;
        history->series[place] = series;
        budget_free(holder);
    }
    add_to(history->series[place], value);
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

static void take_out_of_total(struct chart_history *history, const struct series *series)
{
    for (size_t i = 0; i < history->bucket_count; i++) {
        history->total->buckets[i].low.value -= series->buckets[i].at_low_total;
        history->total->buckets[i].high.value -= series->buckets[i].at_high_total;
    }
}

void chart_history_keep_greatest(struct chart_history *history, size_t count,
                                 const char *rest_label)
{
    qsort((void *)history->series, history->series_count, sizeof(struct series *), compare_sums);
    if (history->series_count <= count)
        return;
    drop_series_from(history, count);
    for (size_t i = 0; i < count; i++)
        take_out_of_total(history, history->series[i]);
    text_abridge(history->total->label, sizeof history->total->label, rest_label);
    history->series[history->series_count++] = history->total;
    history->total = NULL;
}
