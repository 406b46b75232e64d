#include "cli/merge.h"

#include "cli/files/infile.h"
#include "report/merge.h"
#include "sink/census.h"

static enum status read_reports(struct merger *total, const struct source_settings *sources,
                                const char **failed_source, struct error *err)
{
    for (size_t i = 0; i < sources->count; i++) {
        struct infile file = {0};
        struct input in;
        *failed_source = sources->list[i].name;
        TRY(infile_open(&file, source_path(&sources->list[i]), &in, err));
        const enum status status = merge_report(total, &in, err);
        infile_close(&file);
        TRY(status);
    }
    *failed_source = NULL;
    return STATUS_OK;
}

enum status merge_sources(const struct settings *settings, struct router *router,
                          const char **failed_source, struct error *err)
{
    struct merger total = {.budget = settings->budget,
                           .by_generation = settings->report.by_generation};
    const struct table_options options = {.format = router->format->table,
                                          .destination = &router->destination,
                                          .budget = settings->budget,
                                          .no_header = settings->report.no_header};
    enum status status = read_reports(&total, &settings->sources, failed_source, err);
    if (status == STATUS_OK)
        status = merger_write(&total, options, err);
    merger_release(&total);
    return status;
}
