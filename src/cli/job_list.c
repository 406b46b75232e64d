#include "cli/job_list.h"

#include <string.h>

#include "cli/prepare.h"

void job_list_init(struct job_list *list, const struct settings *settings)
{
    /* The loader, with its large buffer, is left as it is. */
    memset(list, 0, offsetof(struct job_list, loader));
    list->settings = settings;
}

void job_list_release(struct job_list *list)
{
    pattern_release(&list->pattern);
    if (list->is_open)
        loader_close(&list->loader);
    list->is_open = false;
}

void job_list_skip_source(struct job_list *list)
{
    list->state = LIST_AFTER_SOURCE;
    list->point = (struct sweep_point){.index = list->point.index};
}

/* One seed is drawn for a whole sweep, so that its jobs differ only as the user asked. */
static enum status open_source(struct job_list *list, const struct source *source,
                               struct error *err)
{
    const struct settings *settings = list->settings;
    *list->drawn_seed = '\0';
    if (source->kind == SOURCE_RANDOM && !settings->sources.seed && !settings->sweep.has_seeds)
        TRY(draw_seed(list->drawn_seed, err));
    TRY(loader_open(&list->loader, source, settings, settings->budget, err));
    list->is_open = true;
    return STATUS_OK;
}

/* If the source has another pattern, the state becomes LIST_IN_SWEEP. */
static enum status take_pattern(struct job_list *list, const struct source *source,
                                struct error *err)
{
    const bool is_first = list->state == LIST_AT_SOURCE;
    list->state = LIST_AFTER_SOURCE;
    bool more = true;
    TRY(is_first ? open_source(list, source, err) : loader_has_more(&list->loader, &more, err));
    if (!more)
        return STATUS_OK;
    list->state = LIST_AFTER_PATTERN;
    pattern_release(&list->pattern);
    if (list->loader.reader)
        TRY(loader_next(&list->loader, &list->pattern, err));
    list->state = LIST_IN_SWEEP;
    return STATUS_OK;
}

static enum status make_job(struct job_list *list, struct listed_job *job, struct error *err)
{
    const struct settings *settings = list->settings;
    const char *drawn_seed = *list->drawn_seed ? list->drawn_seed : NULL;
    const enum status status =
        parameters_take(&job->parameters, settings, job->source, drawn_seed, &list->point, err);
    const bool is_last = sweep_point_is_first(list->point);
    if (is_last)
        list->state = LIST_AFTER_PATTERN;
    if (status != STATUS_OK || !list->pattern.cells)
        return status;
    if (!is_last)
        return pattern_copy(&job->pattern, &list->pattern, settings->budget, err);
    job->pattern = list->pattern;
    pattern_init(&list->pattern);
    return STATUS_OK;
}

enum list_item job_list_next(struct job_list *list, struct listed_job *job)
{
    const struct settings *settings = list->settings;
    if (list->source == settings->sources.count)
        return ITEM_END_OF_LIST;
    const struct source *source = &settings->sources.list[list->source];
    *job = (struct listed_job){.source = source, .parameters.subject = source->name};
    if (list->state == LIST_AT_SOURCE || list->state == LIST_AFTER_PATTERN)
        job->status = take_pattern(list, source, &job->error);
    if (job->status != STATUS_OK) {
        if (job->status == STATUS_IO)
            list->state = LIST_AFTER_SOURCE;
        list->point.index += sweep_size(&settings->sweep);
        return ITEM_JOB;
    }
    if (list->state == LIST_IN_SWEEP) {
        job->status = make_job(list, job, &job->error);
        return ITEM_JOB;
    }
    job_list_release(list);
    list->source++;
    list->state = LIST_AT_SOURCE;
    return ITEM_END_OF_SOURCE;
}

enum status listed_job_load(struct listed_job *job, struct error *err)
{
    if (job->status != STATUS_OK) {
        *err = job->error;
        return job->status;
    }
    const struct settings *settings = &job->parameters.settings;
    if (!job->pattern.cells)
        return generate_pattern(&job->pattern, job->source, settings, err);
    if (settings->sweep.rules_argument)
        return replace_rule(&job->pattern, job->source, settings, err);
    return STATUS_OK;
}

void listed_job_release(struct listed_job *job)
{
    pattern_release(&job->pattern);
    parameters_release(&job->parameters);
}
