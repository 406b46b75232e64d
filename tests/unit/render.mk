RENDER_TESTS = tests/unit/camera tests/unit/frames tests/unit/movies tests/unit/pixels tests/unit/themes
check_PROGRAMS += $(RENDER_TESTS)
TESTS += $(RENDER_TESTS)

libunit_a_SOURCES += tests/unit/film.c tests/unit/film.h
tests_unit_camera_LDADD = $(UNIT_TEST_LINK)
tests_unit_frames_LDADD = $(UNIT_TEST_LINK)
tests_unit_movies_LDADD = $(UNIT_TEST_LINK)
tests_unit_pixels_LDADD = $(UNIT_TEST_LINK)
tests_unit_themes_LDADD = $(UNIT_TEST_LINK)
