shell_tests = \
    tests/shell/arrays.sh \
    tests/shell/builtins.sh \
    tests/shell/digest.sh \
    tests/shell/camera.sh \
    tests/shell/census.sh \
    tests/shell/census_objects.sh \
    tests/shell/completion.sh \
    tests/shell/destinations.sh \
    tests/shell/each.sh \
    tests/shell/properties.sh \
    tests/shell/rule_files.sh \
    tests/shell/edits.sh \
    tests/shell/encoders.sh \
    tests/shell/evolution.sh \
    tests/shell/examples.sh \
    tests/shell/find.sh \
    tests/shell/fixtures.sh \
    tests/shell/golly.sh \
    tests/shell/golly_states.sh \
    tests/shell/help.sh \
    tests/shell/identify.sh \
    tests/shell/lib_checks.sh \
    tests/shell/label.sh \
    tests/shell/limits.sh \
    tests/shell/long_range.sh \
    tests/shell/long_runs.sh \
    tests/shell/loop.sh \
    tests/shell/macrocell_states.sh \
    tests/shell/many_jobs.sh \
    tests/shell/mistakes.sh \
    tests/shell/names.sh \
    tests/shell/numpy.sh \
    tests/shell/output.sh \
    tests/shell/place.sh \
    tests/shell/play.sh \
    tests/shell/recipes.sh \
    tests/shell/reports.sh \
    tests/shell/resume.sh \
    tests/shell/rules.sh \
    tests/shell/signals.sh \
    tests/shell/soup_kinds.sh \
    tests/shell/soup_rows.sh \
    tests/shell/soups.sh \
    tests/shell/sources.sh \
    tests/shell/state_files.sh \
    tests/shell/state_pictures.sh \
    tests/shell/states.sh \
    tests/shell/stats.sh \
    tests/shell/sweeps.sh \
    tests/shell/targets.sh \
    tests/shell/terminal.sh \
    tests/shell/themes.sh \
    tests/shell/usage.sh \
    tests/shell/video.sh

TESTS += $(shell_tests)
EXTRA_DIST += $(shell_tests) tests/shell/lib.sh
