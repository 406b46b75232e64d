/* A symbol is taken for alive unless it usually means dead, or --live names others. That needs no
 * knowledge of later rows, so cells can be stored as they are read. symbols_check then says whether
 * this was the only sensible reading. */
#include "format/board/symbols.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

/* 0xB7 is the middle dot in Latin-1. */
static const char *const dead_symbols[] = {".", "-", "_", "0", "·",     "\xB7",
                                           "□", "○", "░", "⬜", "false", "dead"};
static const char *const live_symbols[] = {"O", "o", "*", "X", "x", "#",    "1",     "@",   "+",
                                           "█", "■", "●", "▓", "⬛", "true", "alive", "live"};

struct span take_character(struct span *text)
{
    const char *start = text->at++;
    if ((uint8_t)*start >= 0xC0)
        while (text->at < text->end && text->at < start + 4 && (*text->at & 0xC0) == 0x80)
            text->at++;
    return (struct span){start, text->at};
}

/* Copies a number with its full-width digits made plain. Fails on what no number contains. */
static bool copy_number(struct span text, char *copy, size_t size)
{
    size_t length = 0;
    while (text.at < text.end && length < size - 1) {
        const struct span character = take_character(&text);
        const bool is_wide = span_length(character) == 3 && !memcmp(character.at, "\xEF\xBC", 2);
        const int byte = is_wide ? (uint8_t)character.at[2] - 0x90 + '0' : *character.at;
        if (!is_digit(byte) && (byte == 0 || !strchr("+-.eE", byte)))
            return false;
        copy[length++] = (char)byte;
    }
    copy[length] = '\0';
    return length > 0 && text.at == text.end;
}

/* Such a field as 0110 is not a number. */
static bool is_group_of_cells(struct span text)
{
    return span_length(text) > 2 && *text.at == '0' && span_has_only(text, "01");
}

static bool parse_real_number(struct span text, double *value)
{
    char copy[64], *end;
    if (is_group_of_cells(text) || !copy_number(text, copy, sizeof copy) || copy[0] == '.')
        return false;
    *value = strtod(copy, &end);
    return *end == '\0';
}

bool parse_whole_number(struct span text, int64_t *value)
{
    struct span rest = text;
    if (!is_group_of_cells(text) && span_take_integer(&rest, value) && rest.at == rest.end)
        return true;
    const double largest_exact = 0x1p53;
    double number;
    if (!parse_real_number(text, &number) || number < -largest_exact || number > largest_exact)
        return false;
    *value = (int64_t)number;
    return (double)*value == number;
}

static bool is_listed(const char *text, const char *const *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(text, list[i]) == 0)
            return true;
    return false;
}

/* Gives all spellings of a symbol the same text, which is also fit for a message. */
static struct symbol symbol_of(struct span text)
{
    struct symbol symbol = {.convention = NO_CONVENTION};
    struct span rest = text;
    int64_t number;
    double real;
    (void)take_character(&rest);
    /* A spreadsheet with a decimal comma writes 1,00. */
    if (is_digit(*text.at) && span_take_word(&rest, ",0") && span_has_only(rest, "0eE+"))
        text.end = text.at + 1;
    symbol.is_number = parse_whole_number(text, &number);
    symbol.is_word = !symbol.is_number && rest.at < rest.end;
    symbol.is_real = symbol.is_word && parse_real_number(text, &real);
    if (symbol.is_number)
        (void)snprintf(symbol.text, SYMBOL_SIZE, "%" PRId64, number);
    else if (symbol.is_real)
        (void)snprintf(symbol.text, SYMBOL_SIZE, "%.15g", real);
    else
        for (size_t i = 0; i < min_size(span_length(text), SYMBOL_SIZE - 1); i++) {
            const uint8_t byte = (uint8_t)text.at[i];
            symbol.text[i] = (char)(iscntrl(byte) ? '?' : symbol.is_word ? tolower(byte) : byte);
        }
    if (is_listed(symbol.text, dead_symbols, COUNT_OF(dead_symbols)))
        symbol.convention = USUALLY_DEAD;
    if (is_listed(symbol.text, live_symbols, COUNT_OF(live_symbols)))
        symbol.convention = USUALLY_LIVE;
    return symbol;
}

enum convention convention_of(struct span text)
{
    return span_length(text) == 0 ? NO_CONVENTION : symbol_of(text).convention;
}

static const struct symbol *find(const struct symbols *symbols, const char *text)
{
    for (size_t i = 0; i < symbols->count; i++)
        if (strcmp(symbols->list[i].text, text) == 0)
            return &symbols->list[i];
    return NULL;
}

bool symbols_contain(const struct symbols *symbols, struct span text)
{
    return span_length(text) > 0 && find(symbols, symbol_of(text).text);
}

/* The option lists characters side by side, and words or numbers between commas. A digit in a field
 * is a number, so there "10" names neither 1 nor 0. */
static bool is_named(const char *option, const struct symbol *symbol, bool is_field)
{
    if (!symbol->is_word && !(symbol->is_number && is_field))
        return strstr(option, symbol->text);
    for (struct span rest = span_of(option); rest.at < rest.end; (void)span_take_word(&rest, ",")) {
        const struct span item = span_trimmed(span_take_until(&rest, ","));
        if (span_length(item) > 0 && strcmp(symbol_of(item).text, symbol->text) == 0)
            return true;
    }
    return false;
}

/* Under --live, a board may have as many different symbols of these kinds as it likes. */
static bool is_unrestricted(const struct symbol *symbol)
{
    return symbol->is_live || symbol->is_number || symbol->is_real ||
           symbol->convention != NO_CONVENTION;
}

static enum status fail_on_symbol(const struct symbol *symbol, struct error *err)
{
    return fail_at(err, STATUS_BAD_INPUT, symbol->first_seen,
                   "this looks like a board, but '%s' is neither its dead cell nor its live one; "
                   "correct it, or name the live symbols with --live",
                   symbol->text);
}

enum status symbols_add(struct symbols *symbols, struct span text, bool is_field,
                        struct location location, bool *is_live, struct error *err)
{
    struct symbol symbol = symbol_of(text);
    const struct symbol *known = find(symbols, symbol.text);
    if (known) {
        *is_live = known->is_live;
    } else {
        *is_live = symbols->live_option ? is_named(symbols->live_option, &symbol, is_field)
                                        : symbol.convention != USUALLY_DEAD;
        symbol.is_live = *is_live;
        symbol.first_seen = location;
        if (symbols->count < MAX_SYMBOLS) {
            symbols->list[symbols->count++] = symbol;
        } else if (!symbols->live_option || !is_unrestricted(&symbol)) {
            TRY(symbols_check(symbols, err));
            return fail_on_symbol(&symbol, err);
        }
        symbols->has_live |= *is_live;
        symbols->has_dead |= !*is_live;
    }
    if (span_length(text) == 1 && (uint8_t)*text.at < 0x80)
        symbols->state_of_byte[(uint8_t)*text.at] = *is_live ? SYMBOL_LIVE : SYMBOL_DEAD;
    return STATUS_OK;
}

bool symbols_are_ambiguous(const struct symbols *symbols)
{
    return !symbols->live_option && symbols->count == 2 &&
           symbols->list[0].is_live == symbols->list[1].is_live;
}

/* Under --live, one dead symbol may be of any kind. More would let prose pass for a board, and a
 * separator among other dead symbols would let a table pass for rows of characters. */
static const struct symbol *misfit_with_option(const struct symbols *symbols)
{
    bool seen_unusual = false;
    for (const struct symbol *at = symbols->list; at < symbols->list + symbols->count; at++) {
        if (is_unrestricted(at))
            continue;
        if (seen_unusual || (symbols->count > 2 && span_has_only(span_of(at->text), ",;")))
            return at;
        seen_unusual = true;
    }
    return NULL;
}

/* LifeWiki's plaintext marks parts of a pattern with different live symbols. A '#' or a '1' among
 * them is more likely to be a comment or a count. */
static bool may_mix_among_dots(const struct symbol *symbol)
{
    return symbol->convention == USUALLY_LIVE ? !strchr("#1", *symbol->text)
                                              : strcmp(symbol->text, ".") == 0;
}

static const struct symbol *misfit_by_convention(const struct symbols *symbols)
{
    const struct symbol *unusual = NULL;
    bool all_may_mix = symbols->has_dead;
    for (const struct symbol *at = symbols->list; at < symbols->list + symbols->count; at++) {
        all_may_mix = all_may_mix && may_mix_among_dots(at);
        if (at->convention == NO_CONVENTION && !unusual)
            unusual = at;
    }
    if (symbols->count <= 2)
        return unusual && unusual->is_word ? unusual : NULL;
    const struct symbol *list = symbols->list;
    const struct symbol *rival = list[0].is_live || list[1].is_live ? &list[2] : &list[1];
    return all_may_mix ? NULL : unusual ? unusual : rival;
}

enum status symbols_check(const struct symbols *symbols, struct error *err)
{
    const struct symbol *list = symbols->list;
    if (symbols_are_ambiguous(symbols))
        return fail_at(err, STATUS_BAD_INPUT, list[1].first_seen,
                       "the live cells of this board may be '%s' or '%s'; say which with --live",
                       list[0].text, list[1].text);
    const struct symbol *misfit =
        symbols->live_option ? misfit_with_option(symbols) : misfit_by_convention(symbols);
    return misfit ? fail_on_symbol(misfit, err) : STATUS_OK;
}
