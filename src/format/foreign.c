#include "format/foreign.h"

#include <string.h>

#include "base/number.h"

static const char web_page[] = "a web page; download the pattern's own file";

static const struct {
    const char *magic, *description;
} foreign_files[] = {
    {"PK\3\4", "a zip archive or an Office file; unzip it, or save it as CSV or plain text"},
    {"\xD0\xCF\x11\xE0", "an Office file; save it as CSV or plain text"},
    {"{\\rtf", "rich text (RTF); save it as plain text"},
    {"7z\xBC\xAF", "a 7-Zip archive; extract the pattern first"},
    {"Rar!\x1A", "a RAR archive; extract the pattern first"},
    {"\3757zXZ", "compressed with xz; pipe it through xz -dc"},
    {"BZh", "compressed with bzip2; pipe it through bzip2 -dc"},
    {"\x28\xB5\x2F\xFD", "compressed with zstd; pipe it through zstd -dc"},
    {"\xFF\xD8\xFF", "a JPEG picture; convert it to PNG"},
    {"GIF8", "a GIF picture; convert it to PNG"},
    {"%PDF-", "a PDF document, not a pattern"},
    {"<!DOCTYPE html", web_page},
    {"<!doctype html", web_page},
    {"<html", web_page},
    {"<svg", "an SVG picture; convert it to PNG"},
    {"<?xml", "XML or SVG, not a pattern"},
};

enum status refuse_foreign_file(struct scanner *scanner, struct span line, struct error *err)
{
    /* No RLE ends with these, so it is safe to wait for the rest of the line. */
    if (span_equals(line, "<!") || span_equals(line, "Rar!"))
        TRY(scanner_peek_line(scanner, 0, TO_LINE_END, &line, err));
    span_skip_blanks(&line);
    for (size_t i = 0; i < COUNT_OF(foreign_files); i++) {
        const size_t length = strlen(foreign_files[i].magic);
        if (span_length(line) >= length && memcmp(line.at, foreign_files[i].magic, length) == 0)
            return fail(err, STATUS_BAD_INPUT, "this is %s", foreign_files[i].description);
    }
    return STATUS_OK;
}
