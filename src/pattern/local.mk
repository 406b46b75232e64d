liblife_a_SOURCES += \
    src/pattern/approach.c src/pattern/approach.h \
    src/pattern/block.c src/pattern/block.h \
    src/pattern/blocks.c src/pattern/blocks.h \
    src/pattern/cells.c src/pattern/cells.h \
    src/pattern/compare.c src/pattern/compare.h \
    src/pattern/edit.c src/pattern/edit.h \
    src/pattern/geometry.h \
    src/pattern/grid.c src/pattern/grid.h \
    src/pattern/leaf.h \
    src/pattern/memo.c src/pattern/memo.h \
    src/pattern/nodes.c src/pattern/nodes.h \
    src/pattern/notation.c src/pattern/notation.h \
    src/pattern/notation_counts.c src/pattern/notation_grid.c src/pattern/notation_map.c \
    src/pattern/notation_parts.h \
    src/pattern/orientation.c src/pattern/orientation.h \
    src/pattern/pattern.c src/pattern/pattern.h \
    src/pattern/pattern_edit.c src/pattern/pattern_edit.h \
    src/pattern/point_index.c src/pattern/point_index.h \
    src/pattern/rule.c src/pattern/rule.h \
    src/pattern/soup.c src/pattern/soup.h \
    src/pattern/tree.c src/pattern/tree.h src/pattern/tree_private.h \
    src/pattern/tree_edit.c src/pattern/tree_import.c src/pattern/tree_read.c
