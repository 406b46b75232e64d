liblife_a_SOURCES += \
    src/analysis/apgcode.h src/analysis/apgcode_digits.h \
    src/analysis/apgcode_decode.c src/analysis/apgcode_encode.c src/analysis/apgcode_names.c \
    src/analysis/apgcode_plane.c src/analysis/apgcode_plane.h \
    src/analysis/ash.c src/analysis/ash.h \
    src/analysis/census.c src/analysis/census.h \
    src/analysis/cluster.c src/analysis/cluster.h \
    src/analysis/encounter.c src/analysis/encounter.h \
    src/analysis/extract.c src/analysis/extract.h \
    src/analysis/growth.c src/analysis/growth.h \
    src/analysis/growth_escape.c src/analysis/growth_escape.h \
    src/analysis/growth_trail.c src/analysis/growth_trail.h \
    src/analysis/identify.c src/analysis/identify.h \
    src/analysis/motion.h \
    src/analysis/orbit.c src/analysis/orbit.h \
    src/analysis/partition.c src/analysis/partition.h \
    src/analysis/period.c src/analysis/period.h \
    src/analysis/period_torus.c src/analysis/period_torus.h \
    src/analysis/proof.c src/analysis/proof.h \
    src/analysis/search.c src/analysis/search.h \
    src/analysis/separate.c src/analysis/separate.h \
    src/analysis/settle.c src/analysis/settle.h \
    src/analysis/shape.c src/analysis/shape.h \
    src/analysis/species.c src/analysis/species.h \
    src/analysis/tally.c src/analysis/tally.h \
    src/analysis/trial.c src/analysis/trial.h \
    src/analysis/unfold.c src/analysis/unfold.h
