/* The three notations of Larger than Life:
 *
 *     R5,C0,M1,S34..58,B34..45,NM    5,34,45,34,58    R5,C2,S33-57,B34-45
 *
 * The second is written back as the first. The third is HROT, in which S and B are lists. */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "rule/long_range.h"
#include "rule/notation_parts.h"

#define SHAPE_LETTERS "mnc2+x*#bdha3lg@w"
#define HEX_DIGITS DIGITS "abcdef"
#define BOSCO "r5,c0,m1,s34..58,b34..45,nm"

enum { MAX_GAUSSIAN_RANGE = 50 };

/* The canonical spelling has at most twice the length of the given one, and this much more. */
enum { TEXT_GROWTH = sizeof BOSCO };

/* A rule as it was written. The strings are parts of its text. */
struct fields {
    int64_t range, states, middle;
    bool is_hrot;
    char shape;
    struct span digits, state_digits; /* of the shapes @ and W */
    char tiling;                      /* their final H or L, or 0 */
};

bool notation_is_long_range(struct span text)
{
    const struct span name = span_trimmed(span_take_until(&text, ":"));
    if (span_equals(name, "bosco") || span_equals(name, "bosco's rule"))
        return true;
    struct span rest = name;
    int64_t number;
    const bool is_lettered = span_take_word(&rest, "r");
    if (!span_take_integer(&rest, &number) || !span_take_word(&rest, ","))
        return false;
    if (is_lettered)
        return true;
    /* Two numbers are the survivals and births of a 3x3 rule. */
    return span_take_integer(&rest, &number) && span_take_word(&rest, ",") &&
           span_has_only(rest, DIGITS ",");
}

/* Consumes nothing unless `prefix` and a number without a sign come next. */
static bool take_field(struct span *text, const char *prefix, int64_t *number)
{
    struct span rest = *text;
    if (!span_take_word(&rest, prefix) || span_count_leading(rest, DIGITS) == 0 ||
        !span_take_integer(&rest, number))
        return false;
    *text = rest;
    return true;
}

/* Takes `prefix` and a number, and then `separator` and a second number if they follow. */
static bool take_interval(struct span *text, const char *prefix, const char *separator,
                          struct sum_set *set)
{
    int64_t low, high;
    if (!take_field(text, prefix, &low))
        return false;
    if (!take_field(text, separator, &high))
        high = low;
    set->at[set->count++] =
        (struct sum_interval){(int32_t)min64(low, INT32_MAX), (int32_t)min64(high, INT32_MAX)};
    return true;
}

static bool take_list(struct span *text, const char *prefix, struct sum_set *set)
{
    if (!take_interval(text, prefix, "-", set))
        return span_take_word(text, prefix);
    while (take_interval(text, ",", "-", set))
        continue;
    return true;
}

static struct span take_hex(struct span *text)
{
    const struct span digits = {text->at, text->at + span_count_leading(*text, HEX_DIGITS)};
    text->at = digits.end;
    return digits;
}

static bool take_shape(struct span *text, struct fields *fields)
{
    if (!span_take_word(text, ",n"))
        return true;
    if (span_length(*text) == 0)
        return false;
    fields->shape = *text->at++;
    if (fields->shape != '@' && fields->shape != 'w')
        return true;
    fields->digits = take_hex(text);
    if (fields->shape == 'w' && span_take_word(text, ","))
        fields->state_digits = take_hex(text);
    if (span_count_leading(*text, "hl") > 0)
        fields->tiling = *text->at++;
    return true;
}

static bool take_fields(struct span *text, struct fields *fields, struct long_range *rule)
{
    *fields = (struct fields){.shape = 'm'};
    if (take_field(text, "", &fields->range)) {
        fields->middle = 1;
        return take_interval(text, ",", ",", &rule->births) && span_has_any(*text, ",") &&
               memchr(text->at + 1, ',', span_length(*text) - 1) &&
               take_interval(text, ",", ",", &rule->survivals);
    }
    if (!take_field(text, "r", &fields->range) || !take_field(text, ",c", &fields->states))
        return false;
    fields->is_hrot = !take_field(text, ",m", &fields->middle);
    if (fields->is_hrot)
        return take_list(text, ",s", &rule->survivals) && take_list(text, ",b", &rule->births) &&
               take_shape(text, fields);
    return fields->middle <= 1 && take_interval(text, ",s", "..", &rule->survivals) &&
           take_interval(text, ",b", "..", &rule->births) && take_shape(text, fields);
}

static enum status check_fields(const struct fields *fields, struct error *err)
{
    if (!strchr(SHAPE_LETTERS, fields->shape))
        return fail(err, STATUS_BAD_INPUT,
                    "N must be followed by one of M N C 2 + X * # B D H A 3 L G @ W");
    const int max_range = fields->shape == 'g'   ? MAX_GAUSSIAN_RANGE
                          : fields->shape == 'l' ? MAX_RANGE / 2
                                                 : MAX_RANGE;
    if (fields->range < 1 || fields->range > max_range)
        return fail(err, STATUS_BAD_INPUT, "the range of this rule must be from 1 to %d",
                    max_range);
    if (fields->states > MAX_STATES)
        return fail(err, STATUS_BAD_INPUT, "a rule has at most %d states", MAX_STATES);
    const size_t area = (size_t)((2 * fields->range + 1) * (2 * fields->range + 1));
    const size_t length = span_length(fields->digits);
    if (fields->shape == '@' && length != area / 4)
        return fail(err, STATUS_BAD_INPUT, "at this range, N@ needs %zu hex digits, not %zu",
                    area / 4, length);
    if (fields->shape == 'w' && length != area && length != 2 * area)
        return fail(err, STATUS_BAD_INPUT, "at this range, NW needs %zu or %zu hex digits, not %zu",
                    area, 2 * area, length);
    if (fields->state_digits.at &&
        (int64_t)span_length(fields->state_digits) != max64(fields->states, 2))
        return fail(err, STATUS_BAD_INPUT, "the weights of states need one hex digit for each");
    return STATUS_OK;
}

static int hex_value(char digit)
{
    return is_digit(digit) ? digit - '0' : digit - 'a' + 10;
}

/* `index` counts the offsets in reading order. */
static int weight_at(const struct fields *fields, struct point offset, size_t index, size_t area)
{
    const char *digits = fields->digits.at;
    if (fields->shape == '@') {
        const size_t bit = index - (index > area / 2);
        return index != area / 2 && hex_value(digits[bit / 4]) & 8 >> bit % 4;
    }
    if (fields->shape != 'w')
        return long_range_shape_weight(fields->shape, fields->range, offset);
    const bool is_wide = span_length(fields->digits) > area;
    const int sign = is_wide ? 0x80 : 0x8;
    const int value = is_wide ? 16 * hex_value(digits[2 * index]) + hex_value(digits[2 * index + 1])
                              : hex_value(digits[index]);
    return value & sign ? sign - value : value;
}

static enum status set_weights(struct long_range *rule, const struct fields *fields,
                               struct budget *budget, struct error *err)
{
    const struct point reach = {fields->range * (fields->shape == 'l' ? 2 : 1), fields->range};
    const size_t area = (size_t)((2 * reach.x + 1) * (2 * reach.y + 1));
    rule->reach = reach;
    rule->triangular = fields->shape == 'l' || fields->tiling == 'l';
    rule->weights = budget_alloc(budget, area, sizeof *rule->weights, err);
    if (!rule->weights)
        return STATUS_LIMIT;
    size_t index = 0;
    for (struct point at = {.y = -reach.y}; at.y <= reach.y; at.y++)
        for (at.x = -reach.x; at.x <= reach.x; at.x++, index++)
            rule->weights[index] = (int16_t)weight_at(fields, at, index, area);
    if (fields->middle && fields->shape != 'w')
        rule->weights[area / 2]++;
    rule->state_weights[1] = 1;
    rule->weighs_states = fields->state_digits.at;
    for (size_t state = 0; rule->weighs_states && state < span_length(fields->state_digits);
         state++)
        rule->state_weights[state] = (uint8_t)hex_value(fields->state_digits.at[state]);
    long_range_find_extremes(rule);
    return STATUS_OK;
}

static enum status finish_set(struct sum_set *set, char letter, int64_t least, int64_t largest,
                              struct error *err)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->at[i].low < least || set->at[i].low > set->at[i].high || set->at[i].high > largest)
            return fail(err, STATUS_BAD_INPUT,
                        "in this rule, the counts for %c must be from %" PRId64 " to %" PRId64
                        ", with the lower end of a span first",
                        letter, least, largest);
    sum_set_normalise(set);
    return STATUS_OK;
}

static char *write_set(char *at, char letter, struct sum_set set, bool is_hrot)
{
    at += sprintf(at, ",%c", letter);
    for (size_t i = 0; i < set.count; i++) {
        at += sprintf(at, "%s%" PRId32, i > 0 ? "," : "", set.at[i].low);
        if (!is_hrot || set.at[i].high > set.at[i].low)
            at += sprintf(at, "%s%" PRId32, is_hrot ? "-" : "..", set.at[i].high);
    }
    return at;
}

static void write_rule(char *at, const struct fields *fields, const struct long_range *rule)
{
    at += sprintf(at, "R%" PRId64 ",C%" PRId64, fields->range,
                  fields->states > 2 ? fields->states : 0);
    if (!fields->is_hrot)
        at += sprintf(at, ",M%" PRId64, fields->middle);
    at = write_set(at, 'S', rule->survivals, fields->is_hrot);
    at = write_set(at, 'B', rule->births, fields->is_hrot);
    if (fields->is_hrot && fields->shape == 'm')
        return;
    at += sprintf(at, ",N%c", toupper((uint8_t)fields->shape));
    /* The digits are followed by the rest of the rule, which needs no other change. */
    for (const char *rest = fields->digits.at; rest && *rest && *rest != ':'; rest++)
        *at++ = (char)toupper((uint8_t)*rest);
}

/* `text` has no blanks and no grid, and is in lower case. */
static enum status parse_rule(struct rule *out, struct long_range *rule, struct span text,
                              struct budget *budget, struct error *err)
{
    const size_t length = span_length(text);
    char *canonical;
    if (!(rule->births.at = budget_alloc(budget, length / 2, sizeof(struct sum_interval), err)) ||
        !(rule->survivals.at =
              budget_alloc(budget, length / 2, sizeof(struct sum_interval), err)) ||
        !(rule->data.text = canonical = budget_alloc(budget, 2 * length + TEXT_GROWTH, 1, err)))
        return STATUS_LIMIT;
    struct fields fields;
    if (!take_fields(&text, &fields, rule) || span_length(text) > 0)
        return fail(err, STATUS_BAD_INPUT,
                    "write a Larger than Life rule like R5,C2,S33-57,B34-45 or "
                    "R5,C0,M1,S34..58,B34..45,NM");
    TRY(check_fields(&fields, err));
    TRY(set_weights(rule, &fields, budget, err));
    const int64_t largest = rule->largest_sum + (fields.shape == 'w' ? fields.middle : 0);
    TRY(finish_set(&rule->survivals, 'S', fields.middle, largest, err));
    TRY(finish_set(&rule->births, 'B', 0, largest, err));
    out->states = (unsigned)max64(fields.states, 2);
    out->range = (unsigned)rule->reach.x;
    if (sum_set_has(rule->births, 0) && out->states > 2)
        return fail(err, STATUS_BAD_INPUT, "a rule with B0 must have two states");
    if (sum_set_has(rule->births, 0))
        rule_set_live(out, 0);
    if (sum_set_has(rule->survivals, rule->largest_sum))
        rule_set_live(out, ARRANGEMENTS - 1);
    write_rule(canonical, &fields, rule);
    return STATUS_OK;
}

/* Golly raises each side to twice the range, even a side of 0. Only a suffix without a size means
 * the unbounded plane. */
static enum status parse_grid(struct notation *out, const char *text, struct error *err)
{
    if (strcmp(text, "t") == 0 || strcmp(text, "p") == 0)
        return STATUS_OK;
    struct grid *grid = &out->grid;
    TRY(notation_parse_grid(grid, text, err));
    if (*text == 't')
        grid->topology = TOPOLOGY_TORUS;
    grid->size.width = max64(grid->size.width, 2 * rule_range(&out->rule));
    grid->size.height = max64(grid->size.height, 2 * rule_range(&out->rule));
    return long_range_check_grid(&out->rule, grid, err);
}

/* `lower` is zeroed, and has room for `text`. */
static enum status parse(struct notation *out, struct span text, char *lower, struct budget *budget,
                         struct error *err)
{
    for (char *end = lower; text.at < text.end; text.at++) {
        if (!is_blank(*text.at) && !isgraph((unsigned char)*text.at))
            return fail_stray_byte(err, *text.at);
        if (!is_blank(*text.at))
            *end++ = (char)tolower((uint8_t)*text.at);
    }
    struct long_range *rule;
    TRY(long_range_new(&rule, budget, err));
    out->rule.data = &rule->data;
    struct span rest = span_of(lower);
    const struct span body = span_take_until(&rest, ":");
    TRY(parse_rule(&out->rule, rule, *lower == 'b' ? span_of(BOSCO) : body, budget, err));
    out->has_grid = span_take_word(&rest, ":");
    return out->has_grid ? parse_grid(out, rest.at, err) : STATUS_OK;
}

enum status notation_parse_long_range(struct notation *out, struct span text, struct budget *budget,
                                      struct error *err)
{
    *out = (struct notation){.rule = {.family = FAMILY_LONG_RANGE, .neighbourhood = MOORE}};
    char *lower = budget_alloc(budget, span_length(text) + 1, 1, err);
    const enum status status = lower ? parse(out, text, lower, budget, err) : STATUS_LIMIT;
    budget_free(lower);
    if (status != STATUS_OK)
        rule_release(&out->rule);
    return status;
}
