liblife_a_SOURCES += \
    src/pattern/apgcode_decode.c src/pattern/apgcode_decode.h \
    src/pattern/approach.c src/pattern/approach.h \
    src/pattern/block.c src/pattern/block.h \
    src/pattern/block_list.c src/pattern/block_list.h \
    src/pattern/blocks.c src/pattern/blocks.h \
    src/pattern/builtin_table.h \
    src/pattern/canonical_digest.c src/pattern/canonical_digest.h \
    src/pattern/cells.c src/pattern/cells.h \
    src/pattern/compare.c src/pattern/compare.h \
    src/pattern/copy.c src/pattern/copy.h \
    src/pattern/digest.c src/pattern/digest.h \
    src/pattern/shape_digest.c src/pattern/shape_digest.h \
    src/pattern/edit.c src/pattern/edit.h \
    src/pattern/font.c src/pattern/font.h \
    src/pattern/orientation.c src/pattern/orientation.h \
    src/pattern/pattern.c src/pattern/pattern.h \
    src/pattern/pattern_edit.c src/pattern/pattern_edit.h \
    src/pattern/planes.c src/pattern/planes.h \
    src/pattern/soup.c src/pattern/soup.h \
    src/pattern/soup_symmetry.c src/pattern/soup_symmetry.h \
    src/pattern/state_block.c src/pattern/state_block.h \
    src/pattern/state_counts.c src/pattern/state_counts.h \
    src/pattern/torus.c src/pattern/torus.h \
    src/pattern/tree/collect.c src/pattern/tree/collect.h \
    src/pattern/tree/leaf.h \
    src/pattern/tree/memo.c src/pattern/tree/memo.h \
    src/pattern/tree/nodes.c src/pattern/tree/nodes.h \
    src/pattern/tree/tree.c src/pattern/tree/tree.h \
    src/pattern/tree/tree_compare.c \
    src/pattern/tree/tree_edit.c \
    src/pattern/tree/tree_import.c \
    src/pattern/tree/tree_private.h \
    src/pattern/tree/tree_read.c \
    src/pattern/tree/tree_states.c
