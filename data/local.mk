# The classic patterns. Each has a row in tests/data.sh.
dist_pkgdata_DATA = \
    data/acorn.rle \
    data/b-heptomino.rle \
    data/beacon.rle \
    data/beehive.rle \
    data/blinker.rle \
    data/block.rle \
    data/block_layer.rle \
    data/boat.rle \
    data/canada_goose.rle \
    data/clock.rle \
    data/copperhead.rle \
    data/dart.rle \
    data/diehard.rle \
    data/eater.rle \
    data/figure_eight.rle \
    data/galaxy.rle \
    data/glider.rle \
    data/glider_gun.rle \
    data/hwss.rle \
    data/lidka.rle \
    data/loaf.rle \
    data/loafer.rle \
    data/lwss.rle \
    data/mold.rle \
    data/mwss.rle \
    data/octagon.rle \
    data/pentadecathlon.rle \
    data/pi-heptomino.rle \
    data/pond.rle \
    data/puffer_train.rle \
    data/pulsar.rle \
    data/queen_bee_shuttle.rle \
    data/r-pentomino.rle \
    data/rabbits.rle \
    data/schick_engine.rle \
    data/simkin_gun.rle \
    data/sir_robin.rle \
    data/space_rake.rle \
    data/spider.rle \
    data/switch_engine.rle \
    data/thunderbird.rle \
    data/toad.rle \
    data/tub.rle \
    data/tumbler.rle \
    data/twin_bees_shuttle.rle \
    data/unix.rle \
    data/weekender.rle

# embed.awk needs it after the patterns.
dist_pkgdata_DATA += data/names.tsv

# They are compiled in too, so that @name works without installing.
nodist_liblife_a_SOURCES = data/builtin_table.c
CLEANFILES += data/builtin_table.c
EXTRA_DIST += data/embed.awk

data/builtin_table.c: $(dist_pkgdata_DATA) data/embed.awk data/local.mk
	$(AM_V_GEN)$(MKDIR_P) data && \
	    (cd $(srcdir) && LC_ALL=C $(AWK) -f data/embed.awk $(dist_pkgdata_DATA)) >$@.tmp && mv $@.tmp $@

nodist_liblife_a_SOURCES += data/font_table.c
CLEANFILES += data/font_table.c
EXTRA_DIST += data/font.awk data/font.txt

data/font_table.c: data/font.txt data/font.awk
	$(AM_V_GEN)$(MKDIR_P) data && \
	    LC_ALL=C $(AWK) -f $(srcdir)/data/font.awk $(srcdir)/data/font.txt >$@.tmp && mv $@.tmp $@
