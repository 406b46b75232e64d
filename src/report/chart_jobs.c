#include "report/chart_jobs.h"

#include <string.h>

#include "base/array.h"

enum { COARSE_RANGES = CHART_BUCKETS / 4 }; /* about one for every two pixels */

static void free_curves(struct curve *curve)
{
    for (struct curve *next; curve; curve = next) {
        next = curve->next;
        budget_free(curve);
    }
}

static struct curve *curve_new(size_t count, struct budget *budget, struct error *err)
{
    return budget_alloc(budget, 1, sizeof(struct curve) + count * sizeof(struct sample_range), err);
}

static enum status prepend_curve(struct curve **list, const struct chart_data *data,
                                 const struct series *series, struct error *err)
{
    struct curve *curve = curve_new(data->bucket_count, data->budget, err);
    if (!curve)
        return STATUS_LIMIT;
    *curve = (struct curve){.next = *list,
                            .quantity = series->quantity,
                            .is_fraction = series->is_fraction,
                            .is_band = data->generations_per_bucket > 1,
                            .count = data->bucket_count};
    memcpy(curve->legend_text, series->legend_text, sizeof curve->legend_text);
    for (size_t i = 0; i < curve->count; i++)
        curve->ranges[i] = (struct sample_range){series->buckets[i].low, series->buckets[i].high};
    *list = curve;
    return STATUS_OK;
}

static enum status copy_series(struct curve **list, const struct chart_data *data,
                               struct error *err)
{
    for (size_t i = data->series_count; i-- > 0;)
        TRY(prepend_curve(list, data, data->series[i], err));
    return STATUS_OK;
}

/* Merges neighbouring ranges, so that at most COARSE_RANGES are left. */
static enum status coarsen(struct curve **curve, struct budget *budget, struct error *err)
{
    const struct curve *fine = *curve;
    const size_t stride = (fine->count + COARSE_RANGES - 1) / COARSE_RANGES;
    if (stride <= 1)
        return STATUS_OK;
    const size_t count = (fine->count + stride - 1) / stride;
    struct curve *coarse = curve_new(count, budget, err);
    if (!coarse)
        return STATUS_LIMIT;
    *coarse = *fine;
    coarse->count = count;
    coarse->is_band = true;
    for (size_t i = 0; i < fine->count; i++) {
        struct sample_range *range = &coarse->ranges[i / stride];
        if (i % stride == 0 || fine->ranges[i].low.value < range->low.value)
            range->low = fine->ranges[i].low;
        if (i % stride == 0 || fine->ranges[i].high.value >= range->high.value)
            range->high = fine->ranges[i].high;
    }
    budget_free(*curve);
    *curve = coarse;
    return STATUS_OK;
}

static enum status make_curves(struct chart *chart, struct chart_data *data, bool has_items,
                               struct error *err)
{
    struct curve **curves = &chart->jobs[chart->count].curves;
    TRY(has_items ? prepend_curve(curves, data, data->total, err) : copy_series(curves, data, err));
    if (has_items && chart->count == 0) {
        chart_data_keep_largest(data, CHART_COLORS, "other");
        TRY(copy_series(&chart->items, data, err));
    }
    for (size_t i = 0; chart->count >= CHART_FEW_JOBS && i <= chart->count; i++)
        for (struct curve **curve = &chart->jobs[i].curves; *curve; curve = &(*curve)->next)
            TRY(coarsen(curve, data->budget, err));
    return STATUS_OK;
}

enum status chart_add_job(struct chart *chart, struct chart_data *data, bool has_items,
                          const struct chart_names *names, struct error *err)
{
    if (chart->count == CHART_MAX_JOBS) {
        chart->left_out++;
        return STATUS_OK;
    }
    chart_data_end_generation(data);
    TRY(ARRAY_RESERVE(data->budget, chart->jobs, chart->capacity, chart->count + 1, err));
    struct chart_job *job = &chart->jobs[chart->count];
    *job = (struct chart_job){*names, NULL, data->first_generation, data->current_generation};
    const enum status status = make_curves(chart, data, has_items, err);
    if (status == STATUS_OK) {
        chart->count++;
        return STATUS_OK;
    }
    free_curves(job->curves);
    if (chart->count == 0)
        chart_release(chart);
    return status;
}

void chart_release(struct chart *chart)
{
    for (size_t i = 0; i < chart->count; i++)
        free_curves(chart->jobs[i].curves);
    free_curves(chart->items);
    budget_free(chart->jobs);
    *chart = (struct chart){0};
}
