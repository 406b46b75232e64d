#include "table_support.h"

#include <string.h>

#include "report/chart.h"

static struct table table;
static struct chart chart;
static struct output output;
static char text[1 << 20];
static size_t length;

static enum status append(void *target, const uint8_t *bytes, size_t count, struct error *error)
{
    (void)target, (void)error;
    ck_assert_uint_lt(length + count, sizeof text);
    memcpy(text + length, bytes, count);
    length += count;
    return STATUS_OK;
}

static enum status open_capture(struct destination *destination, struct frame_id frame,
                                struct output **out, bool *fresh, struct error *error)
{
    (void)destination, (void)frame, (void)error;
    *out = &output;
    *fresh = length == 0;
    return STATUS_OK;
}

static enum status close_capture(struct destination *destination, enum status status,
                                 struct error *error)
{
    (void)destination;
    return status == STATUS_OK ? output_flush(&output, error) : status;
}

void capture_begin(const struct table_format *format, const struct column *columns)
{
    static struct destination destination = {
        .open = open_capture, .close = close_capture, .chart = &chart};
    length = 0;
    output_init(&output, append, NULL);
    table_init(&table, &(struct table_options){
                           .format = format, .destination = &destination, .budget = &budget});
    for (; columns->name; columns++)
        table_add_column(&table, *columns);
}

void capture_row(int64_t generation, const struct value *values)
{
    /* Check's assertions are too slow for a million rows. */
    if (table_write_row(&table, (struct frame_id){.generation = generation}, values, &err) !=
        STATUS_OK)
        ck_abort_msg("%s", err.message);
}

const char *capture_end(void)
{
    assert_ok(table_end_job(&table, STATUS_OK, &err));
    if (chart.count > 0)
        chart_write(&output, &chart);
    chart_release(&chart);
    assert_ok(output_flush(&output, &err));
    text[length] = '\0';
    return text;
}
