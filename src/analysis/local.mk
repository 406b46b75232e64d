liblife_a_SOURCES += \
    src/analysis/cell_list.c src/analysis/cell_list.h \
    src/analysis/lookahead.c src/analysis/lookahead.h \
    src/analysis/motion.h \
    src/analysis/rewind.c src/analysis/rewind.h \
    src/analysis/census/arena_clusters.c src/analysis/census/arena_clusters.h \
    src/analysis/census/census.c src/analysis/census/census.h \
    src/analysis/census/growth_census.c src/analysis/census/growth_census.h \
    src/analysis/census/growth_code.c src/analysis/census/growth_code.h \
    src/analysis/census/fast_soup.c src/analysis/census/fast_soup.h \
    src/analysis/census/lone_ships.c src/analysis/census/lone_ships.h \
    src/analysis/census/object_list.c src/analysis/census/object_list.h \
    src/analysis/census/soup_census.c src/analysis/census/soup_census.h \
    src/analysis/census/soup_ending.c src/analysis/census/soup_ending.h \
    src/analysis/census/soup_history.c src/analysis/census/soup_history.h \
    src/analysis/census/soup_search.c src/analysis/census/soup_search.h \
    src/analysis/census/tally.c src/analysis/census/tally.h \
    src/analysis/find/edges.c src/analysis/find/edges.h \
    src/analysis/find/find.c src/analysis/find/find.h \
    src/analysis/find/shapes.c src/analysis/find/shapes.h \
    src/analysis/find/tree_search.c src/analysis/find/tree_search.h \
    src/analysis/identify/growth.c src/analysis/identify/growth.h \
    src/analysis/identify/growth_escape.c src/analysis/identify/growth_private.h \
    src/analysis/identify/growth_trail.c \
    src/analysis/identify/identify.c src/analysis/identify/identify.h \
    src/analysis/identify/period.c src/analysis/identify/period.h \
    src/analysis/identify/period_torus.c src/analysis/identify/period_torus.h \
    src/analysis/objects/apgcode.h \
    src/analysis/objects/apgcode_encode.c \
    src/analysis/objects/apgcode_names.c \
    src/analysis/objects/apgcode_plane.c \
    src/analysis/objects/ash.c src/analysis/objects/ash.h \
    src/analysis/objects/cluster.c src/analysis/objects/cluster.h \
    src/analysis/objects/core.c src/analysis/objects/core.h \
    src/analysis/objects/encounter.c src/analysis/objects/encounter.h \
    src/analysis/objects/extract.c src/analysis/objects/extract.h \
    src/analysis/objects/object_cache.c src/analysis/objects/object_cache.h \
    src/analysis/objects/orbit.c src/analysis/objects/orbit.h \
    src/analysis/objects/separate.c src/analysis/objects/separate.h \
    src/analysis/objects/unfold.c src/analysis/objects/unfold.h \
    src/analysis/objects/union_find.c src/analysis/objects/union_find.h \
    src/analysis/properties/activity.c src/analysis/properties/emissions.c \
    src/analysis/properties/mod.c \
    src/analysis/properties/phases.c src/analysis/properties/phases.h \
    src/analysis/properties/properties.c src/analysis/properties/properties.h \
    src/analysis/properties/properties_private.h \
    src/analysis/properties/rules.c src/analysis/properties/symmetry.c \
    src/analysis/settle/proof.c src/analysis/settle/proof.h \
    src/analysis/settle/settle.c src/analysis/settle/settle.h
