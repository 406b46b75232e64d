liblife_a_SOURCES += \
    src/analysis/apgcode.h src/analysis/apgcode_digits.h \
    src/analysis/apgcode_decode.c src/analysis/apgcode_encode.c src/analysis/apgcode_names.c \
    src/analysis/settle.h \
    src/analysis/shape.c src/analysis/shape.h
