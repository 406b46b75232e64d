liblife_a_SOURCES += \
    src/format/apgcode_line.c src/format/apgcode_line.h \
    src/format/bitmap.h \
    src/format/bitmap_read.c \
    src/format/board/board.c src/format/board/board.h \
    src/format/board/layout.c src/format/board/layout.h \
    src/format/board/lines.c src/format/board/lines.h \
    src/format/board/read.c \
    src/format/board/split.c \
    src/format/board/symbols.c src/format/board/symbols.h \
    src/format/builtin.c src/format/builtin.h \
    src/format/embedded_rule.c src/format/embedded_rule.h \
    src/format/foreign.c src/format/foreign.h \
    src/format/format.c src/format/format.h \
    src/format/gunzip.c src/format/gunzip.h \
    src/format/life1.h \
    src/format/life1_read.c \
    src/format/life1_write.c \
    src/format/limits.h \
    src/format/macrocell.h \
    src/format/macrocell_read.c \
    src/format/macrocell_write.c \
    src/format/marks.c src/format/marks.h \
    src/format/mcell.h \
    src/format/mcell_read.c \
    src/format/npy.c src/format/npy.h \
    src/format/npy_header.c src/format/npy_header.h \
    src/format/parser.c src/format/parser.h \
    src/format/parser_states.c \
    src/format/pbm.c src/format/pbm.h \
    src/format/plaintext.h \
    src/format/plaintext_write.c \
    src/format/reader.c \
    src/format/rectangle.c src/format/rectangle.h \
    src/format/rle.h \
    src/format/rle_body.c src/format/rle_body.h \
    src/format/rle_read.c \
    src/format/rle_states.c \
    src/format/rle_write.c \
    src/format/run_buffer.c src/format/run_buffer.h \
    src/format/rule_list.c src/format/rule_list.h \
    src/format/scanner.c src/format/scanner.h \
    src/format/state_rows.c src/format/state_rows.h \
    src/format/state_runs.c src/format/state_runs.h \
    src/format/writer.c src/format/writer.h
