#include "cli/files/rule_search.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/array.h"
#include "cli/files/infile.h"
#include "cli/files/path.h"
#include "rule/file/lines.h"
#include "rule/notation.h"

enum { KEPT_RULES = 16 };

/* A .table or .tree file is a bare section, so a title is put above it. */
static const struct file_kind {
    const char *extension, *title;
} file_kinds[] = {{".rule", ""}, {".table", "@TABLE\n"}, {".tree", "@TREE\n"}};

/* Golly's folders: the user's, below the value of a variable, and then the supplied ones. */
static const struct {
    const char *variable, *path;
} golly_folders[] = {
    {"XDG_DATA_HOME", "/golly/Rules"},
    {"HOME", "/.local/share/golly/Rules"},
    {"HOME", "/.golly/Rules"},
    {"HOME", "/Library/Application Support/Golly/Rules"},
    {NULL, "/usr/local/share/golly/Rules"},
    {NULL, "/usr/share/golly/Rules"},
};

struct text {
    char *bytes;
    size_t length, capacity;
};

struct rule_search {
    struct budget *budget;
    const char *folders;
    struct kept_rule {
        struct rule rule; /* has no data if the slot is free */
        char *pattern_folder;
    } kept[KEPT_RULES];
    size_t next_slot;
};

/* The state of gathering one rule, whose definition and colours may come from different files. */
struct rule_loader {
    struct budget *budget;
    const char *name;
    char path[PATH_MAX];    /* of the definition */
    struct text definition; /* starts with "@RULE name" */
    uint64_t added_lines;   /* at the start of `definition`, which the file does not have */
    bool is_embedded;
    struct text colors;
    struct text searched; /* the folders, for a message */
};

static struct span span_of_text(const struct text *text)
{
    return text->bytes ? (struct span){text->bytes, text->bytes + text->length} : span_of("");
}

static enum status append(struct text *text, struct span more, struct budget *budget,
                          struct error *err)
{
    TRY(ARRAY_RESERVE(budget, text->bytes, text->capacity, text->length + span_length(more), err));
    memcpy(text->bytes + text->length, more.at, span_length(more));
    text->length += span_length(more);
    return STATUS_OK;
}

static enum status read_all(struct input *in, const char *path, struct text *text,
                            struct budget *budget, struct error *err)
{
    for (;; in->next = in->end) {
        TRY(input_fill(in, 1, err));
        if (input_available(in) == 0)
            return STATUS_OK;
        TRY(append(text, (struct span){(const char *)in->next, (const char *)in->end}, budget,
                   err));
        /* Half, so that an RLE can carry it together with colours from another file. */
        if (text->length > MAX_RULE_FILE_BYTES / 2)
            return fail(err, STATUS_LIMIT, "%s passes %d MiB", path, MAX_RULE_FILE_BYTES >> 21);
    }
}

static enum status take_colors(struct rule_loader *loader, struct span content, struct error *err)
{
    const struct span colors = rule_text_colors(content);
    if (loader->colors.bytes || !colors.at)
        return STATUS_OK;
    return append(&loader->colors, colors, loader->budget, err);
}

/* Takes the definition from `content` if it has one, and otherwise only its colours. */
static enum status take_content(struct rule_loader *loader, struct span content, const char *title,
                                struct error *err)
{
    (void)span_take_word(&content, UTF8_BYTE_ORDER_MARK);
    if (loader->definition.bytes || (!*title && !rule_text_has_definition(content)))
        return take_colors(loader, content, err);
    const bool has_own_title = span_starts_with(content, "@RULE");
    if (has_own_title) {
        struct rule_lines lines = {content, 0};
        (void)rule_lines_next(&lines, &content);
        content = lines.rest;
    }
    loader->added_lines = (uint64_t)!has_own_title + (*title != '\0');
    char start[NOTATION_SIZE];
    snprintf(start, sizeof start, "@RULE %s\n%s", loader->name, title);
    TRY(append(&loader->definition, span_of(start), loader->budget, err));
    return append(&loader->definition, content, loader->budget, err);
}

static enum status take_file(struct rule_loader *loader, const char *path, const char *title,
                             struct error *err)
{
    struct infile file;
    struct input in;
    TRY(infile_open(&file, path, &in, err));
    struct text content = {0};
    enum status status = read_all(&in, path, &content, loader->budget, err);
    infile_close(&file);
    if (!loader->definition.bytes)
        snprintf(loader->path, sizeof loader->path, "%s", path);
    if (status == STATUS_OK)
        status = take_content(loader, span_of_text(&content), title, err);
    budget_free(content.bytes);
    return status;
}

/* Once the definition is found, a search is for colours alone. */
static bool search_is_over(const struct rule_loader *loader, const char *stem)
{
    return stem == loader->name ? loader->definition.bytes : loader->colors.bytes;
}

/* A pattern's folder may have come from a stranger, so a link in it is not followed. */
static enum status search_folder(struct rule_loader *loader, struct span folder, const char *stem,
                                 bool is_patterns, struct error *err)
{
    const size_t kinds = stem == loader->name ? COUNT_OF(file_kinds) : 1;
    for (size_t i = 0; i < kinds && !search_is_over(loader, stem); i++) {
        char path[PATH_MAX];
        struct stat about;
        if (snprintf(path, sizeof path, "%.*s%s%s%s", (int)span_length(folder), folder.at,
                     folder.end[-1] == '/' ? "" : "/", stem, file_kinds[i].extension) >= PATH_MAX ||
            (is_patterns ? lstat(path, &about) : stat(path, &about)) != 0)
            continue;
        if (S_ISLNK(about.st_mode))
            return fail(err, STATUS_BAD_INPUT,
                        "%s is a symbolic link, which is followed only in a folder of --rule-path",
                        path);
        if (S_ISREG(about.st_mode))
            TRY(take_file(loader, path, file_kinds[i].title, err));
        loader->is_embedded |= is_patterns && S_ISREG(about.st_mode);
    }
    if (loader->searched.length > 0)
        TRY(append(&loader->searched, span_of(", "), loader->budget, err));
    return append(&loader->searched, folder, loader->budget, err);
}

static enum status search_list(struct rule_loader *loader, const char *folders, const char *stem,
                               struct error *err)
{
    for (struct span rest = span_of(folders ? folders : ""); rest.at < rest.end;) {
        const struct span folder = span_take_until(&rest, ":");
        rest.at += rest.at < rest.end;
        if (span_length(folder) > 0)
            TRY(search_folder(loader, folder, stem, false, err));
    }
    return STATUS_OK;
}

static enum status search_everywhere(struct rule_loader *loader, const char *folders,
                                     const char *pattern_folder, const char *stem,
                                     struct error *err)
{
    TRY(search_list(loader, folders, stem, err));
    TRY(search_list(loader, getenv("LIFE_RULE_PATH"), stem, err));
    if (*pattern_folder)
        TRY(search_folder(loader, span_of(pattern_folder), stem, true, err));
    for (size_t i = 0; i < COUNT_OF(golly_folders); i++) {
        const char *variable = golly_folders[i].variable, *base = variable ? getenv(variable) : "";
        char folder[PATH_MAX];
        if (base && snprintf(folder, sizeof folder, "%s%s", base, golly_folders[i].path) < PATH_MAX)
            TRY(search_folder(loader, span_of(folder), stem, false, err));
    }
    return STATUS_OK;
}

/* Errors name the rule's file, since their locations would be taken for the pattern's. */
static enum status parse_gathered(struct rule_loader *loader, struct rule *rule, struct error *err)
{
    if (!loader->definition.bytes)
        return fail(err, STATUS_BAD_INPUT, "%s has neither @TABLE nor @TREE", loader->path);
    if (loader->colors.bytes) {
        TRY(append(&loader->definition, span_of("\n@COLORS\n"), loader->budget, err));
        TRY(append(&loader->definition, span_of_text(&loader->colors), loader->budget, err));
    }
    const struct rule_source source = {loader->name, span_of_text(&loader->definition), 1,
                                       loader->is_embedded};
    struct error fault;
    const enum status status = rule_file_parse(rule, &source, loader->budget, &fault);
    if (status == STATUS_OK)
        return STATUS_OK;
    if (fault.location.line <= loader->added_lines)
        return fail(err, status, "%s: %s", loader->path, fault.message);
    return fail(err, status, "%s:%" PRIu64 ": %s", loader->path,
                fault.location.line - loader->added_lines, fault.message);
}

static void loader_release(struct rule_loader *loader)
{
    budget_free(loader->definition.bytes);
    budget_free(loader->colors.bytes);
    budget_free(loader->searched.bytes);
}

static enum status fail_on_missing(const struct rule_loader *loader, const struct rule_name *name,
                                   struct error *err)
{
    if (name->resembles_notation)
        return fail(err, STATUS_BAD_INPUT, "%s", name->refusal.message);
    return fail(err, STATUS_BAD_INPUT, "%s; %s.rule is in none of %.*s (see --rule-path)",
                name->refusal.message, name->text, (int)loader->searched.length,
                loader->searched.bytes);
}

static enum status load_named(struct rule_loader *loader, const struct rule_name *name,
                              const char *folders, const char *pattern_folder, struct rule *rule,
                              struct error *err)
{
    TRY(search_everywhere(loader, folders, pattern_folder, loader->name, err));
    if (!loader->definition.bytes && strcasecmp(name->text, "WireWorld") == 0) {
        /* Golly knows it only in this spelling, under which a file may have priority. */
        loader->name = "WireWorld";
        TRY(search_everywhere(loader, folders, pattern_folder, loader->name, err));
    }
    if (!loader->definition.bytes && strcmp(loader->name, "WireWorld") == 0) {
        snprintf(loader->path, sizeof loader->path, "%s", loader->name);
        TRY(take_content(loader, span_of(wireworld_rule_text), "", err));
    }
    if (!*loader->path)
        return fail_on_missing(loader, name, err);
    const char *dash = strrchr(name->text, '-');
    if (dash && loader->definition.bytes &&
        !rule_text_colors(span_of_text(&loader->definition)).at) {
        char shared[NOTATION_SIZE];
        snprintf(shared, sizeof shared, "%.*s-shared", (int)(dash - name->text), name->text);
        TRY(search_everywhere(loader, folders, pattern_folder, shared, err));
    }
    return parse_gathered(loader, rule, err);
}

static void release_kept(struct kept_rule *kept)
{
    rule_release(&kept->rule);
    budget_free(kept->pattern_folder);
}

enum status rule_search_find(struct rule_search *search, const struct rule_name *name,
                             const char *pattern_path, struct rule *rule, struct error *err)
{
    char buffer[PATH_MAX];
    const char *folder = pattern_path ? path_folder(pattern_path, buffer) : "";
    for (const struct kept_rule *kept = search->kept; kept < search->kept + KEPT_RULES; kept++) {
        if (kept->rule.data && strcmp(kept->rule.data->text, name->text) == 0 &&
            strcmp(kept->pattern_folder, folder) == 0) {
            *rule = rule_share(&kept->rule);
            return STATUS_OK;
        }
    }
    struct kept_rule *slot = &search->kept[search->next_slot++ % KEPT_RULES];
    release_kept(slot);
    slot->pattern_folder = budget_alloc(search->budget, strlen(folder) + 1, 1, err);
    if (!slot->pattern_folder)
        return STATUS_LIMIT;
    memcpy(slot->pattern_folder, folder, strlen(folder) + 1);
    struct rule_loader loader = {.budget = search->budget, .name = name->text};
    const enum status status = load_named(&loader, name, search->folders, folder, rule, err);
    loader_release(&loader);
    TRY(status);
    slot->rule = rule_share(rule);
    return STATUS_OK;
}

enum status rule_search_new(struct rule_search **out, const char *folders, struct budget *budget,
                            struct error *err)
{
    *out = budget_alloc(budget, 1, sizeof **out, err);
    if (!*out)
        return STATUS_LIMIT;
    (*out)->budget = budget;
    (*out)->folders = folders;
    return STATUS_OK;
}

void rule_search_free(struct rule_search *search)
{
    for (size_t i = 0; search && i < KEPT_RULES; i++)
        release_kept(&search->kept[i]);
    budget_free(search);
}

static const struct file_kind *kind_of(struct span path)
{
    for (size_t i = 0; i < COUNT_OF(file_kinds); i++) {
        const size_t length = strlen(file_kinds[i].extension);
        if (span_length(path) > length &&
            span_equals((struct span){path.end - length, path.end}, file_kinds[i].extension))
            return &file_kinds[i];
    }
    return NULL;
}

struct span rule_path_in(const char *text)
{
    const char *colon = strrchr(text, ':');
    if (kind_of(span_of(text)))
        return span_of(text);
    return (struct span){text, colon && kind_of((struct span){text, colon}) ? colon : text};
}

/* The file's stem, changed if an RLE header would not give it back as the name of a rule file. */
static void name_from_path(const char *path, char name[MAX_RULE_NAME_LENGTH + 1])
{
    static const char suffix[] = "-file";
    const struct span stem = path_split(path).stem;
    const size_t length = min_size(span_length(stem), MAX_RULE_NAME_LENGTH - strlen(suffix));
    for (size_t i = 0; i < length; i++)
        name[i] =
            (char)(isalnum((uint8_t)stem.at[i]) || strchr("-+.", stem.at[i]) ? stem.at[i] : '_');
    name[length] = '\0';
    struct notation notation;
    struct error ignored;
    if (length == 0 || notation_parse(&notation, name, &ignored) == STATUS_OK)
        memcpy(name + length, suffix, sizeof suffix);
}

enum status rule_load_path(struct rule *rule, struct span path, struct budget *budget,
                           struct error *err)
{
    char name[MAX_RULE_NAME_LENGTH + 1], copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%.*s", (int)span_length(path), path.at);
    name_from_path(copy, name);
    struct rule_loader loader = {.budget = budget, .name = name, .is_embedded = true};
    enum status status = take_file(&loader, copy, kind_of(path)->title, err);
    if (status == STATUS_OK)
        status = parse_gathered(&loader, rule, err);
    loader_release(&loader);
    return status;
}
