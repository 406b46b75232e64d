# Makes the table of src/pattern/font.h from font.txt.

BEGIN {
    RS = ""
    ROWS = 9
    print "/* Made by data/font.awk. */"
    print "#include \"pattern/font.h\""
    print "const struct glyph font_glyphs[] = {"
}

NR > 2 {
    count = NF / (1 + ROWS)
    for (glyph = 1; glyph <= count; glyph++) {
        rows = ""
        for (row = 1; row <= ROWS; row++)
            rows = rows "\"" $(row * count + glyph) "\", "
        print "    {" length($(count + glyph)) ", {" rows "}},"
    }
}

END { print "};" }
