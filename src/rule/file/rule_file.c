/* Finds the sections of a rule file, and reads its colours. */
#include "rule/rule_file.h"

#include <string.h>

#include "rule/file/sections.h"

/* A wire (3) becomes a head (1) if it touches one or two heads. A head becomes a tail (2), and a
 * tail a wire. */
const char wireworld_rule_text[] = "@RULE WireWorld\n"
                                   "@TABLE\n"
                                   "n_states:4\n"
                                   "neighborhood:Moore\n"
                                   "symmetries:permute\n"
                                   "var a={0,1,2,3}\n"
                                   "var b={a}\nvar c={a}\nvar d={a}\nvar e={a}\n"
                                   "var f={a}\nvar g={a}\nvar h={a}\n"
                                   "1,a,b,c,d,e,f,g,h,2\n"
                                   "2,a,b,c,d,e,f,g,h,3\n"
                                   "3,1,1,1,d,e,f,g,h,3\n"
                                   "3,1,b,c,d,e,f,g,h,1\n"
                                   "@COLORS\n"
                                   "1 0 128 255\n"
                                   "2 255 255 255\n"
                                   "3 255 128 0\n";

/* The lines of a missing section are all zeros. */
struct sections {
    section_parse_fn *parse; /* or NULL */
    struct rule_lines definition, colors;
};

/* The first definition counts, and the last colours. */
static struct sections find_sections(struct rule_lines lines)
{
    struct sections found = {0};
    struct rule_lines *current = NULL;
    for (struct span line; rule_lines_next(&lines, &line);) {
        if (!span_starts_with(line, "@"))
            continue;
        if (current)
            current->rest.end = line.at;
        current = NULL;
        const struct span title = span_trimmed(span_take_until(&line, "#"));
        const bool is_table = span_equals(title, "@TABLE");
        if (!found.parse && (is_table || span_equals(title, "@TREE"))) {
            found.parse = is_table ? table_section_parse : tree_section_parse;
            current = &found.definition;
        } else if (span_equals(title, "@COLORS")) {
            current = &found.colors;
        }
        if (current)
            *current = lines;
    }
    return found;
}

bool rule_text_has_definition(struct span text)
{
    return find_sections((struct rule_lines){text, 0}).parse != NULL;
}

struct span rule_text_colors(struct span text)
{
    return find_sections((struct rule_lines){text, 0}).colors.rest;
}

/* The colour that is `step` of `steps` along the way from one red, green and blue to another. */
static uint32_t blend(const int64_t from[3], const int64_t to[3], int64_t step, int64_t steps)
{
    uint32_t color = 0;
    for (size_t i = 0; i < 3; i++)
        color = color << 8 |
                (uint32_t)((2 * (from[i] * (steps - step) + to[i] * step) + steps) / (2 * steps));
    return color;
}

static void parse_colors(struct rule_file *file, struct rule_lines lines)
{
    const int64_t states = file->tree->states;
    for (struct span line; rule_lines_next_statement(&lines, &line);) {
        int64_t numbers[6];
        size_t count = 0;
        while (count < COUNT_OF(numbers) && span_take_integer(&line, &numbers[count]) &&
               numbers[count] >= 0 && numbers[count] <= UINT8_MAX)
            count++;
        if (count == 6) {
            for (int64_t state = 1; state < states; state++) {
                file->has_color[state] = true;
                file->colors[state] = blend(numbers, numbers + 3, state - 1, max64(states - 2, 1));
            }
        } else if (count >= 4 && numbers[0] < states) {
            file->has_color[numbers[0]] = true;
            file->colors[numbers[0]] = blend(numbers + 1, numbers + 1, 0, 1);
        }
    }
}

static void free_rule_file(struct rule_data *data)
{
    struct rule_file *file = (struct rule_file *)data;
    budget_free(file->tree);
    budget_free(file);
}

enum status rule_file_parse(struct rule *out, const struct rule_source *source,
                            struct budget *budget, struct error *err)
{
    const struct rule_lines lines = {source->text, source->first_line - 1};
    const struct sections sections = find_sections(lines);
    if (!sections.parse)
        return fail_at(err, STATUS_BAD_INPUT, ((struct location){source->first_line, 0}),
                       "the rule has neither @TABLE nor @TREE");
    const size_t name_size = strlen(source->name) + 1;
    const size_t kept = source->is_embedded ? span_length(source->text) : 0;
    struct rule_file *file = budget_alloc(budget, 1, sizeof *file + name_size + kept, err);
    if (!file)
        return STATUS_LIMIT;
    const enum status status = sections.parse(&file->tree, sections.definition, budget, err);
    if (status != STATUS_OK) {
        budget_free(file);
        return status;
    }
    char *name = memcpy(file + 1, source->name, name_size);
    const char *text = memcpy(name + name_size, source->text.at, kept);
    file->data = (struct rule_data){.owners = 1, .text = name, .free = free_rule_file};
    file->embedded = (struct span){text, text + kept};
    parse_colors(file, sections.colors);
    *out = (struct rule){.neighbourhood = file->tree->has_corners ? MOORE : VON_NEUMANN,
                         .family = FAMILY_FILE,
                         .states = file->tree->states,
                         .data = &file->data};
    return STATUS_OK;
}
