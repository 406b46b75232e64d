#include "report/chart_legend.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { GREY = 0xa0a4ab };

/* Okabe and Ito's palette for colour-blind viewers, less its yellow, which is faint on white; then
 * five more that differ from those in lightness or hue. */
static const uint32_t palette[CHART_FEW_JOBS] = {
    0x0072b2, 0xd55e00, 0x009e73, 0xe69f00, 0x56b4e9, 0xcc79a7,
    0x000000, 0x7b3fbf, 0x9bc53d, 0x8a1538, GREY,     0x7a5c1e,
};

/* From dark to light, so that the order shows without colour too. */
static const uint32_t gradient[] = {0x2d1160, 0x2a5db0, 0x12a08c, 0x8fb82b, 0xf5a623};

uint32_t legend_series_color(size_t index)
{
    return index < CHART_COLORS ? palette[index] : GREY;
}

static uint32_t group_color(size_t group, size_t count)
{
    if (count <= CHART_FEW_JOBS)
        return palette[group];
    const size_t steps = count - 1, position = group * (COUNT_OF(gradient) - 1);
    const size_t stop = min_size(position / steps, COUNT_OF(gradient) - 2);
    const size_t along = position - stop * steps;
    uint32_t color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const size_t from = gradient[stop] >> shift & 0xff, to = gradient[stop + 1] >> shift & 0xff;
        color |= (uint32_t)((from * (steps - along) + to * along) / steps) << shift;
    }
    return color;
}

/* The first label in which a job differs from the one before. CHART_LABELS stands for the job's
 * index, which always does. */
static size_t first_difference(const struct chart *chart, size_t job)
{
    size_t label = 0;
    while (label < CHART_LABELS && strcmp(chart->jobs[job].names.labels[label],
                                          chart->jobs[job - 1].names.labels[label]) == 0)
        label++;
    return label;
}

/* How often each label is the first difference, and the last label that separates groups. */
struct grouping {
    size_t changes[CHART_LABELS + 1];
    size_t last_label, group_count;
};

/* Takes as many labels as leave a colour for each group, but at least one that changes. */
static struct grouping choose_grouping(const struct chart *chart)
{
    struct grouping grouping = {.group_count = 1};
    for (size_t job = 1; job < chart->count; job++)
        grouping.changes[first_difference(chart, job)]++;
    for (size_t label = 0; label <= CHART_LABELS; label++) {
        const size_t count = grouping.group_count + grouping.changes[label];
        if (grouping.group_count > 1 && count > CHART_FEW_JOBS)
            break;
        grouping.group_count = count;
        grouping.last_label = label;
    }
    return grouping;
}

static void name_group(char text[LEGEND_TEXT_SIZE], const struct grouping *grouping,
                       const struct chart_names *names, size_t job_count)
{
    static const char *const prefixes[CHART_LABELS] = {"", "", "", "density ", "seed "};
    char *at = text;
    const char *const end = text + LEGEND_TEXT_SIZE;
    for (size_t label = 0; label <= grouping->last_label && label < CHART_LABELS; label++)
        if (grouping->changes[label] > 0 && *names->labels[label])
            at += snprintf(at, (size_t)(end - at), "%s%s%s", at > text ? ", " : "", prefixes[label],
                           names->labels[label]);
    if (at == text || (grouping->last_label == CHART_LABELS && grouping->changes[CHART_LABELS] > 0))
        at +=
            snprintf(at, (size_t)(end - at), "%sjob %" PRIu64, at > text ? ", " : "", names->index);
    if (job_count > 1)
        (void)snprintf(at, (size_t)(end - at), " (%zu jobs)", job_count);
}

void legend_init(struct legend *legend, const struct chart *chart)
{
    const struct grouping grouping = choose_grouping(chart);
    const size_t groups = grouping.group_count, entries = min_size(groups, CHART_FEW_JOBS);
    legend->group_count = groups;
    legend->entry_count = 0;
    for (size_t group = 0, job = 0; group < groups; group++) {
        const uint32_t color = group_color(group, groups);
        const size_t first = job;
        do
            legend->colors[job++] = color;
        while (job < chart->count && first_difference(chart, job) > grouping.last_label);
        if (group == legend->entry_count * (groups - 1) / (entries - 1)) {
            struct legend_entry *entry = &legend->entries[legend->entry_count++];
            entry->color = color;
            name_group(entry->text, &grouping, &chart->jobs[first].names, job - first);
        }
    }
}
