# Makes the tables of src/pattern/builtin_table.h from RLE files, each of which starts with its #N
# line, followed by names.tsv.

function quoted(text) {
    gsub(/["?\\]/, "\\\\&", text)
    return "\"" text "\""
}

# Appends text, and then one byte that is given in C, to builtin_strings. Returns the text's offset.
function append(text, ending) {
    print "    " quoted(text) " \"" ending "\""
    size += length(text) + 1
    return size - length(text) - 1
}

# What spelling_distance compares.
function key(name) {
    gsub(/[-_ ']/, "", name)
    return tolower(name)
}

# Starts a pattern. Its text is what is appended next.
function add_pattern(name, title,    row) {
    is_pattern[key(name)] = is_pattern[key(title)] = 1
    row = append(name, "\\0") ", "
    row = row append(title, "\\0") ", "
    patterns = patterns "    {" row size "},\n"
}

BEGIN {
    FS = "\t"
    print "/* Made by data/embed.awk. */"
    print "#include \"pattern/builtin_table.h\""
    print "const char builtin_strings[] ="
}

{ sub(/\r$/, "") }

FNR == 1 && NR > 1 { append("", "\\0") }

FILENAME ~ /\.rle$/ {
    if (FNR == 1) {
        name = FILENAME
        gsub(/^.*\/|\.rle$/, "", name)
        add_pattern(name, substr($0, 4))
    }
    append($0, "\\n")
    next
}

!/^#/ {
    if (!(key($2) in is_pattern)) {
        name = tolower($2)
        gsub(/'/, "", name)
        gsub(/ /, "_", name)
        add_pattern(name, $2)
        append("#N " $2, "\\n")
    }
    row = append($1, "\\0") ", "
    objects = objects "    {" row append($2, "\\0") "},\n"
}

END {
    print ";"
    print "const struct builtin_row builtin_rows[] = {\n" patterns "};"
    print "const size_t builtin_count = sizeof builtin_rows / sizeof *builtin_rows;"
    print "const struct named_object named_objects[] = {\n" objects "};"
    print "const size_t named_object_count = sizeof named_objects / sizeof *named_objects;"
}
