liblife_a_SOURCES += \
    src/format/bitmap.h src/format/bitmap_read.c \
    src/format/format.c src/format/format.h \
    src/format/gunzip.c src/format/gunzip.h \
    src/format/library.c src/format/library.h \
    src/format/life1.h src/format/life1_read.c src/format/life1_write.c \
    src/format/limits.h \
    src/format/macrocell.h src/format/macrocell_read.c src/format/macrocell_write.c \
    src/format/painter.c src/format/painter.h \
    src/format/plaintext.h src/format/plaintext_read.c src/format/plaintext_write.c \
    src/format/reader.c \
    src/format/reading.c src/format/reading.h \
    src/format/rle.h src/format/rle_body.c src/format/rle_read.c src/format/rle_write.c \
    src/format/scanner.c src/format/scanner.h \
    src/format/span.c src/format/span.h \
    src/format/writing.c src/format/writing.h
