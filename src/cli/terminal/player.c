#include "cli/terminal/player.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/text.h"
#include "cli/system/signals.h"
#include "cli/terminal/screen.h"

/* Each frame overwrites all of the previous one, so the screen is never cleared and does not
 * flicker. Mode 2026 (synchronized update) makes a terminal that supports it show the frame all at
 * once. */
static const char frame_start[] = "\033[?2026h\033[H", frame_end[] = "\033[?2026l";

static const double max_sleep = 0.1; /* seconds between checks for a signal */

/* The player wraps a picture sink. As a sink it delays each frame until it is due. As the picture
 * sink's destination it adds the control codes and the status line. */
struct player {
    struct sink sink;
    struct sink *pictures;
    struct destination destination, *terminal;
    struct output *out;
    /* The time between frames, and when the next is to be shown. */
    double interval, due; /* seconds */
    struct size size;     /* pixels */
    struct frame_id frame;
    uint128 population;
};

static struct player *player_of(struct destination *destination)
{
    return (struct player *)((char *)destination - offsetof(struct player, destination));
}

static enum status open_frame(struct destination *destination, struct frame_id frame,
                              struct output **out, bool *fresh, struct error *err)
{
    struct player *player = player_of(destination);
    TRY(player->terminal->open(player->terminal, frame, out, fresh, err));
    player->out = *out;
    player->frame = frame;
    *fresh = true; /* each frame is drawn as if it were the first */
    output_text(*out, frame_start);
    return STATUS_OK;
}

static enum status close_frame(struct destination *destination, enum status status,
                               struct error *err)
{
    const struct player *player = player_of(destination);
    char digits[UINT128_TEXT_SIZE];
    output_printf(player->out, "generation %" PRId64 "  population %s  ", player->frame.generation,
                  uint128_text(player->population, digits));
    text_write_plain(player->out, player->frame.source);
    output_text(player->out, "\033[K");
    output_text(player->out, frame_end);
    return player->terminal->close(player->terminal, status, err);
}

/* Each character shows two pixels, one above the other. The last row is the status line. */
static struct size window_pixels(void)
{
    const struct size window = screen_size();
    return (struct size){window.width, 2 * max64(1, window.height - 1)};
}

static enum status fit_window(struct player *player, struct error *err)
{
    const struct size size = window_pixels();
    if (size.width == player->size.width && size.height == player->size.height)
        return STATUS_OK;
    player->size = size;
    return frames_sink_resize(player->pictures, size, err);
}

/* A late frame shifts the schedule, so the following frames do not speed up to catch up. */
static enum status wait_until_due(struct player *player)
{
    double left = player->due - seconds_now();
    player->due += player->interval - (left < 0 ? left : 0);
    while (left > 0 && !signals_caught()) {
        const double seconds = left < max_sleep ? left : max_sleep;
        nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
        left = player->due - player->interval - seconds_now();
    }
    return signals_caught() ? STATUS_STOPPED : STATUS_OK;
}

static enum status player_begin(struct sink *sink, const struct pattern *start,
                                const struct job_plan *plan, struct sink_needs *needs,
                                struct error *err)
{
    struct player *player = (struct player *)sink;
    TRY(player->pictures->ops->begin(player->pictures, start, plan, needs, err));
    player->due = seconds_now();
    screen_enter();
    return STATUS_OK;
}

static enum status player_prescan(struct sink *sink, const struct pattern *pattern,
                                  struct error *err)
{
    struct sink *pictures = ((struct player *)sink)->pictures;
    return pictures->ops->prescan(pictures, pattern, err);
}

static enum status player_observe(struct sink *sink, const struct pattern *pattern,
                                  struct error *err)
{
    struct sink *pictures = ((struct player *)sink)->pictures;
    return pictures->ops->observe(pictures, pattern, err);
}

static enum status player_emit(struct sink *sink, const struct pattern *pattern,
                               struct frame_id frame, struct error *err)
{
    struct player *player = (struct player *)sink;
    TRY(cells_population(pattern->cells, &player->population, err));
    TRY(wait_until_due(player));
    TRY(fit_window(player, err));
    return player->pictures->ops->emit(player->pictures, pattern, frame, err);
}

static enum status player_end(struct sink *sink, enum status status, struct error *err)
{
    struct player *player = (struct player *)sink;
    status = player->pictures->ops->end(player->pictures, status, err);
    if (status == STATUS_OK)
        status = wait_until_due(player);
    screen_restore();
    return status;
}

static void player_release(struct sink *sink)
{
    sink_free(((struct player *)sink)->pictures);
}

static const struct sink_ops player_ops = {
    .begin = player_begin,
    .prescan = player_prescan,
    .observe = player_observe,
    .emit = player_emit,
    .end = player_end,
    .release = player_release,
};

enum status player_new(struct sink **out, const struct picture_format *format,
                       const struct picture_options *options, struct destination *terminal,
                       struct budget *budget, struct error *err)
{
    *out = NULL;
    struct player *player = budget_alloc(budget, 1, sizeof *player, err);
    if (!player)
        return STATUS_LIMIT;
    *player = (struct player){.sink.ops = &player_ops,
                              .destination = {.open = open_frame, .close = close_frame},
                              .terminal = terminal,
                              .interval = 1 / options->fps,
                              .size = window_pixels()};
    struct picture_options fitted = *options;
    fitted.camera.size = player->size;
    /* Without a thread pool, the sink writes each frame at once instead of queueing it. */
    const enum status status = frames_sink_new(&player->pictures, format, &fitted,
                                               &player->destination, budget, NULL, err);
    if (status == STATUS_OK)
        *out = &player->sink;
    else
        budget_free(player);
    return status;
}
