/* The movie encoders: random pictures go in, and what a viewer would show is compared with them. */
#include "../support/support.h"

#include <gif_lib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/encode/encoder.h"

enum { FRAMES = 30, WIDTH = 23, HEIGHT = 9, ROW_WORDS = 4 };

struct clip {
    struct picture picture;
    uint8_t frames[FRAMES][HEIGHT][WIDTH];
    FILE *file; /* what was encoded */
};

static const struct {
    const char *name;
    size_t colors;
    bool transparent;
    int changes; /* the most pixels that change in a frame */
    double fps;
} clips[] = {
    {"two colours", 2, false, 3, 10},           {"a palette of a power of two", 4, false, 40, 30},
    {"no colour to spare", 256, false, 5, 50},  {"transparent", 2, true, 2, 7},
    {"transparent and busy", 5, true, 60, 0.5}, {"still", 3, true, 0, 29.97},
};

static void make_clip(struct clip *clip, int row)
{
    uint64_t seed = (uint64_t)row;
    const int64_t colors = (int64_t)clips[row].colors;
    *clip = (struct clip){.picture = {.camera = {.scale = {1, 1}, .size = {WIDTH, HEIGHT}},
                                      .palette.count = clips[row].colors,
                                      .palette.transparent = clips[row].transparent,
                                      .depth = DEPTH_BYTE,
                                      .size = {WIDTH, HEIGHT},
                                      .row_words = ROW_WORDS}};
    for (int64_t i = 0; i < colors; i++) {
        const uint64_t bits = random_next(&seed);
        clip->picture.palette.colors[i] =
            (struct color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16)};
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame > 0)
            memcpy(clip->frames[frame], clip->frames[frame - 1], sizeof clip->frames[0]);
        int64_t changes =
            frame == 0 ? WIDTH * HEIGHT : random_between(&seed, 0, clips[row].changes);
        for (; changes > 0; changes--) {
            const uint64_t position = random_next(&seed);
            clip->frames[frame][position % HEIGHT][position / HEIGHT % WIDTH] =
                (uint8_t)random_between(&seed, 0, colors - 1);
        }
    }
}

static enum status append(void *target, const uint8_t *bytes, size_t count, struct error *error)
{
    (void)error;
    ck_assert_uint_eq(fwrite(bytes, 1, count, target), count);
    return STATUS_OK;
}

static enum status encode_frames(struct clip *clip, const struct movie_encoder *encoder,
                                 struct movie *movie)
{
    uint64_t samples[HEIGHT][ROW_WORDS] = {0};
    struct picture picture = clip->picture;
    picture.samples = samples[0];
    TRY(encoder->start(movie, &picture, &err));
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int y = 0; y < HEIGHT; y++)
            memcpy(samples[y], clip->frames[frame][y], WIDTH);
        TRY(encoder->add(movie, &picture, &err));
    }
    if (encoder->finish)
        TRY(encoder->finish(movie, &err));
    return output_flush(movie->out, &err);
}

/* The caller closes the clip's file. */
static enum status encode(struct clip *clip, const struct movie_encoder *encoder, double fps)
{
    struct output out;
    clip->file = tmpfile();
    ck_assert_ptr_nonnull(clip->file);
    output_init(&out, append, clip->file);
    struct movie movie = {.fps = fps, .out = &out, .budget = &budget};
    const enum status status = encode_frames(clip, encoder, &movie);
    if (movie.state)
        encoder->release(&movie);
    ck_assert_int_eq(fseek(clip->file, 0, SEEK_SET), 0);
    return status;
}

static int read_bytes(GifFileType *gif, GifByteType *bytes, int count)
{
    return (int)fread(bytes, 1, (size_t)count, gif->UserData);
}

static void paint(uint8_t screen[HEIGHT][WIDTH], const SavedImage *image, int transparent_index,
                  bool erase)
{
    const GifImageDesc box = image->ImageDesc;
    for (int y = 0; y < box.Height; y++) {
        for (int x = 0; x < box.Width; x++) {
            const uint8_t index = image->RasterBits[y * box.Width + x];
            if (erase || index != transparent_index)
                screen[box.Top + y][box.Left + x] = erase ? 0 : index;
        }
    }
}

static int changed_area(const struct clip *clip, int frame)
{
    struct rect box = {0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (clip->frames[frame][y][x] != clip->frames[frame - 1][y][x])
                box = rect_union(box, (struct rect){x, y, x + 1, y + 1});
    return (int)max64(1, rect_width(box) * rect_height(box));
}

/* Plays the GIF twice on one screen, like a viewer that does not clear it between loops. */
static void check_playback(GifFileType *gif, const struct clip *clip, int row)
{
    uint8_t screen[HEIGHT][WIDTH] = {0};
    int ticks = 0;
    for (int shown = 0; shown < 2 * FRAMES; shown++) {
        const int frame = shown % FRAMES;
        const SavedImage *image = &gif->SavedImages[frame];
        GraphicsControlBlock control;
        ck_assert(DGifSavedExtensionToGCB(gif, frame, &control) == GIF_OK);
        paint(screen, image, control.TransparentColor, false);
        ck_assert_msg(memcmp(screen, clip->frames[frame], sizeof screen) == 0, "%s, frame %d",
                      clips[row].name, shown);
        if (control.DisposalMode == DISPOSE_BACKGROUND)
            paint(screen, image, 0, true);
        ticks += control.DelayTime;
        ck_assert_msg(shown >= FRAMES || fabs(ticks - (frame + 1) * 100 / clips[row].fps) <= 0.5,
                      "%s: the time of frame %d", clips[row].name, frame);
        ck_assert_msg(clips[row].transparent
                          ? control.TransparentColor == 0
                          : frame == 0 || image->ImageDesc.Width * image->ImageDesc.Height ==
                                              changed_area(clip, frame),
                      "%s: what frame %d leaves out", clips[row].name, frame);
    }
}

START_TEST(a_gif_shows_every_frame_at_its_time)
{
    struct clip clip;
    make_clip(&clip, _i);
    assert_ok(encode(&clip, &gif_encoder, clips[_i].fps));
    GifFileType *gif = DGifOpen(clip.file, read_bytes, NULL);
    ck_assert(gif && DGifSlurp(gif) == GIF_OK);
    ck_assert(gif->SWidth == WIDTH && gif->SHeight == HEIGHT && gif->ImageCount == FRAMES);
    ck_assert_mem_eq(gif->SColorMap->Colors, clip.picture.palette.colors, 3 * clips[_i].colors);
    ck_assert_mem_eq(gif->SavedImages->ExtensionBlocks[0].Bytes, "NETSCAPE2.0", 11);
    ck_assert_mem_eq(gif->SavedImages->ExtensionBlocks[1].Bytes, "\1\0\0", 3);
    check_playback(gif, &clip, _i);
    DGifCloseFile(gif, NULL);
    fclose(clip.file);
}
END_TEST

/* BT.601's own figures: the level of black, then the weights of red, green and blue. */
static const double bt601[3][4] = {
    {16, 65.481, 128.553, 24.966}, {128, -37.797, -74.203, 112}, {128, 112, -93.786, -18.214}};

static double mean_level(const struct clip *clip, int frame, int plane, struct rect box)
{
    const double *weights = bt601[plane];
    double sum = 0;
    box = rect_intersection(box, (struct rect){0, 0, WIDTH, HEIGHT});
    for (int64_t y = box.top; y < box.bottom; y++) {
        for (int64_t x = box.left; x < box.right; x++) {
            const struct color color = clip->picture.palette.colors[clip->frames[frame][y][x]];
            sum += weights[1] * color.red + weights[2] * color.green + weights[3] * color.blue;
        }
    }
    return weights[0] + sum / 255 / (double)(rect_width(box) * rect_height(box));
}

static void check_plane(const struct clip *clip, int frame, int plane, const char *name)
{
    const int side = plane == 0 ? 1 : 2;
    for (int y = 0; y < HEIGHT; y += side) {
        for (int x = 0; x < WIDTH; x += side) {
            const double mean =
                mean_level(clip, frame, plane, (struct rect){x, y, x + side, y + side});
            if (fabs(fgetc(clip->file) - mean) > 0.51 * side)
                ck_abort_msg("%s: frame %d, plane %d, at %d,%d", name, frame, plane, x, y);
        }
    }
}

START_TEST(y4m_holds_the_levels_of_bt601)
{
    struct clip clip;
    make_clip(&clip, _i);
    assert_ok(encode(&clip, &y4m_encoder, 29.97));
    char line[80];
    ck_assert_pstr_eq(fgets(line, sizeof line, clip.file),
                      "YUV4MPEG2 W23 H9 F29970:1000 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n");
    for (int frame = 0; frame < FRAMES; frame++) {
        ck_assert_pstr_eq(fgets(line, sizeof line, clip.file), "FRAME\n");
        for (int plane = 0; plane < 3; plane++)
            check_plane(&clip, frame, plane, clips[_i].name);
    }
    ck_assert_int_eq(fgetc(clip.file), EOF);
    fclose(clip.file);
}
END_TEST

/* The limit rises by the smallest allocation there is, so each one fails in turn. */
START_TEST(every_lack_of_memory_is_reported)
{
    struct clip clip;
    make_clip(&clip, 0);
    enum status status = STATUS_LIMIT;
    for (budget.limit = 0; status != STATUS_OK; budget.limit += 64) {
        err = (struct error){0};
        status = encode(&clip, _i == 0 ? &gif_encoder : &y4m_encoder, 10);
        fclose(clip.file);
        ck_assert((status == STATUS_OK || err.over_budget) && budget.used == 0);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_gif_shows_every_frame_at_its_time, 0, COUNT_OF(clips));
    tcase_add_loop_test(tests, y4m_holds_the_levels_of_bt601, 0, COUNT_OF(clips));
    tcase_add_loop_test(tests, every_lack_of_memory_is_reported, 0, 2);
}
