/* The value of --label, and its text for each frame. Every number gets the room of its widest value
 * in the job, so that nothing moves as the digits change. */
#ifndef LIFE_RENDER_CAPTION_TEMPLATE_H
#define LIFE_RENDER_CAPTION_TEMPLATE_H

#include "pattern/pattern.h"
#include "render/caption.h"

struct caption_template {
    const char *text; /* has passed caption_template_check */
    char name[PATTERN_NAME_SIZE];
    bool has_population;
    size_t generation_digits, population_digits; /* the most so far */
};

/* Fails with STATUS_USAGE on a bad % field, a character that the font lacks, or too long a text. */
MUST_CHECK enum status caption_template_check(const char *text, struct error *err);

/* `source` gives the name if the pattern has none. */
void caption_template_init(struct caption_template *template, const char *text,
                           const struct pattern *start, const char *source,
                           int64_t last_generation);

/* Makes the text of a frame, and keeps room for its numbers from then on. */
MUST_CHECK enum status caption_template_expand(struct caption_template *template,
                                               const struct pattern *pattern,
                                               char text[CAPTION_TEXT_SIZE], struct error *err);

#endif
