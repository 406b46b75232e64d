/* When the running engine stalls, its variant gets a trial, and stays for as long as it is faster
 * than the other was. Longer steps would not have helped the stalled engine, so its last speed is
 * the one to beat. A variant that stalls in turn is put to the same test. */
#include "engine/variant_trial.h"

#include <math.h>

/* The share of a run that trials may take. */
#define TRIAL_SHARE 0.07

/* In seconds. A shorter trial would be over before the variant had been through the pattern once.
 */
#define MIN_TRIAL 0.05

/* Trials get their share of the time left in advance only if that is at most this many times the
 * time spent. A longer forecast is likely to be far too high, as the pattern may yet repeat. */
#define MAX_FORECAST 128

static double trial_allowance(const struct variant_trial *trial, struct variant_review review)
{
    const bool is_forecast_good = review.seconds_left <= MAX_FORECAST * review.spent;
    const double whole_run = review.spent + (is_forecast_good ? review.seconds_left : review.spent);
    const double all_trials = fmin(TRIAL_SHARE * whole_run, 4 * review.spent);
    return fmin(fmin(all_trials - trial->allotted, TRIAL_SHARE * review.seconds_left),
                review.max_trial);
}

static int consider_trial(struct variant_trial *trial, struct variant_review review)
{
    const struct engine_pace pace = review.pace;
    const double seconds = trial_allowance(trial, review);
    /* The first step is what the running engine would do in a quarter of the trial. In steps
     * shorter than those of the stall, the variant would have nothing to gain. */
    const int exponent = (int)min64(ilogb(fmax(seconds / 4 * pace.rate, 1)), pace.exponent);
    if (pace.stalled_exponent == 0 || exponent < pace.stalled_exponent ||
        seconds < fmax(2 * trial->allotted, MIN_TRIAL))
        return 0;
    *trial = (struct variant_trial){pace, seconds, review.now + seconds, trial->allotted + seconds};
    return exponent;
}

int variant_trial_review(struct variant_trial *trial, struct variant_review review)
{
    if (review.pace.rate >= trial->to_beat.rate) {
        trial->give_up_at = review.now + trial->trial_seconds;
        return consider_trial(trial, review);
    }
    if (review.now < trial->give_up_at)
        return 0;
    const int exponent = trial->to_beat.exponent;
    *trial = (struct variant_trial){.allotted = trial->allotted};
    return exponent;
}
