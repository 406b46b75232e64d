/* Users' text (file names, patterns' names, comments) is any bytes. It is written as valid UTF-8
 * that holds no control codes. A byte that is not part of UTF-8 is read as Latin-1. */
#ifndef LIFE_BASE_TEXT_H
#define LIFE_BASE_TEXT_H

#include "base/output.h"

/* The length in bytes of the printable UTF-8 character that starts `text`, or 0. */
size_t text_printable_length(const char *text);

/* Writes the text, with each byte of an unprintable character spelled as \xNN. */
void text_write_plain(struct output *out, const char *text);

/* As text_write_plain, and escaped for the content of an element or a quoted attribute. */
void text_write_xml(struct output *out, const char *text);

/* Writes a JSON string with its quotes. Control codes become \u escapes. */
void text_write_json(struct output *out, const char *text);

/* How many columns of a terminal text_write_plain fills. */
size_t text_width(const char *text);

/* Copies `text` into `size` bytes, at least 4. If it does not fit, it is cut between characters
 * and ends in an ellipsis. */
void text_abridge(char *copy, size_t size, const char *text);

#endif
