# Turns RLE files, each of which starts with its #N line, into the table of src/format/builtin.h.

function quoted(text) {
    gsub(/["?\\]/, "\\\\&", text)
    return "\"" text "\""
}

BEGIN {
    print "/* Made by data/embed.awk. */"
    print "#include \"format/builtin.h\""
    print "const struct builtin_entry builtin_entries[] = {"
}

{ sub(/\r$/, "") }

FNR == 1 {
    name = FILENAME
    gsub(/^.*\/|\.rle$/, "", name)
    print (NR > 1 ? "}, {" : "{") quoted(name) ", " quoted(substr($0, 4)) ","
}

{ print "    " quoted($0) " \"\\n\"" }

END { print "}, {0}};" }
