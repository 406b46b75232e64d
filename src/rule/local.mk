liblife_a_SOURCES += \
    src/rule/decision_tree.c src/rule/decision_tree.h \
    src/rule/decision_tree_families.c \
    src/rule/file/conditions.c src/rule/file/conditions.h \
    src/rule/file/lines.h \
    src/rule/file/list_memo.c src/rule/file/list_memo.h \
    src/rule/file/name.c \
    src/rule/file/rule_file.c \
    src/rule/file/sections.h \
    src/rule/file/state_set.h \
    src/rule/file/table_section.c \
    src/rule/file/transitions.c src/rule/file/transitions.h \
    src/rule/file/tree_section.c \
    src/rule/grid.c src/rule/grid.h \
    src/rule/long_range.c src/rule/long_range.h \
    src/rule/notation.c src/rule/notation.h \
    src/rule/notation_counts.c \
    src/rule/notation_families.c \
    src/rule/notation_grid.c \
    src/rule/notation_long_range.c \
    src/rule/notation_map.c \
    src/rule/notation_mistakes.c \
    src/rule/notation_parts.h \
    src/rule/rule.c src/rule/rule.h \
    src/rule/rule_file.h
