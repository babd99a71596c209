/*
 * The card's clock sets the pace of the sound: whenever the card has played some of its queue, the
 * synthesiser makes as many new samples. An event joins the end of the queue as its frame is made,
 * so it is never heard later than the queue is long. Drift between the card's clock and the
 * picture's therefore cannot add up, and nothing is resampled.
 *
 * The queue is fed after each frame, and on a deadline if frames are rare. Polling the card's
 * descriptors as well would only add wake-ups.
 */
#include "sound/player.h"

#include <errno.h>
#include <string.h>
#include <time.h>

#include "base/log.h"
#include "sound/cards.h"

/* As long as sound may lag the picture, since the program gets no real-time priority. */
static const nanoseconds QUEUE_LENGTH = 85 * MILLISECOND;
static const nanoseconds FEED_INTERVAL_MIN = 8 * MILLISECOND, FEED_INTERVAL_MAX = 25 * MILLISECOND;

static const nanoseconds RETRY_INTERVAL = 2 * SECOND;
static const nanoseconds STALL_LIMIT = 3 * SECOND; /* A Bluetooth speaker may need two to start. */

/* Silence keeps the card this long, so that the last sounds die away and a scene can change. */
static const nanoseconds LINGER = SECOND;

enum {
    CHUNK_SIZE = 4096,
    FADE_OUT_SIZE = SAMPLE_RATE / 100,
    PROOF_OF_PLAYING = SAMPLE_RATE, /* A card that has taken this many samples works. */
};

/* The Raspberry Pi's HDMI driver returns this code, which the C library has no name for. */
enum { KERNEL_ENOTSUPP = 524 };

void sound_player_init(struct sound_player *player, struct synth *synth)
{
    *player = (struct sound_player){.synth = synth, .drm_folder = DRM_CLASS_FOLDER};
}

struct failure {
    int error;           /* A positive errno value. */
    const char *problem; /* A phrase that stands alone in a status. */
    const char *cause;   /* The words that follow the device's name in the log. */
};

static struct failure explain(int error)
{
    static const struct failure failures[] = {
        {EBUSY, "the sound card is busy", "another program is using it"},
        {EACCES, "no permission for the sound card", "no permission: join the group audio"},
        {EPERM, "no permission for the sound card", "no permission: join the group audio"},
        {ENOENT, "no sound card", "not found (see --list audio)"},
        {ENODEV, "no sound card", "not found (see --list audio)"},
        {ENXIO, "no sound card", "not found (see --list audio)"},
        {EINVAL, "the sound card refuses the format",
         "not a device for 48 kHz 16-bit stereo (see --list audio)"},
        {KERNEL_ENOTSUPP, "the monitor takes no sound", "the monitor is off, or takes no sound"},
        {ETIMEDOUT, "the sound card is stuck", "it has stopped playing"},
    };

    for (size_t i = 0; i < COUNT(failures); i++)
        if (failures[i].error == -error)
            return failures[i];
    return (struct failure){-error, "the sound card has failed", strerror(-error)};
}

const char *sound_player_problem(const struct sound_player *player)
{
    return player->is_wanted && player->error ? explain(player->error).problem : NULL;
}

static void retry_after_error(struct sound_player *player, int error, nanoseconds now)
{
    if (synth_is_audible(player->synth)) {
        if (!player->error)
            log_notice("no sound for now: %s: %s",
                       player->device[0] ? player->device : "sound card", explain(error).cause);
        player->error = error;
    }
    pcm_close(&player->pcm);
    player->next_choice = now + RETRY_INTERVAL;
}

static int fill_queue(struct sound_player *player, nanoseconds now)
{
    int queued = pcm_queued(&player->pcm);

    if (queued < 0)
        return queued;
    for (int room = player->pcm.queue_size - queued; room > 0; room -= CHUNK_SIZE) {
        struct sample samples[CHUNK_SIZE];
        int count = min_int(room, CHUNK_SIZE);

        synth_render(player->synth, samples, count);
        int error = pcm_write(&player->pcm, samples, count);
        if (error < 0)
            return error;
        player->samples_written += count;
        player->progress_at = now;
    }
    return now - player->progress_at > STALL_LIMIT ? -ETIMEDOUT : 0;
}

static void feed(struct sound_player *player, nanoseconds now)
{
    int error = fill_queue(player, now);

    if (error == -EPIPE || error == -ESTRPIPE) {
        log_verbose("sound: %s", error == -EPIPE ? "underrun" : "resuming");
        synth_restart(player->synth);
        error = pcm_recover(&player->pcm);
        if (error >= 0)
            error = fill_queue(player, now);
    }
    player->fed_at = now;
    if (error < 0)
        retry_after_error(player, error, now);
    else if (player->samples_written > PROOF_OF_PLAYING)
        player->error = 0;
}

void sound_player_feed(struct sound_player *player, nanoseconds now)
{
    if (player->pcm.handle && now - player->fed_at >= FEED_INTERVAL_MIN)
        feed(player, now);
}

static void sleep_for(nanoseconds span)
{
    nanosleep(&(struct timespec){(time_t)(span / SECOND), (long)(span % SECOND)}, NULL);
}

void sound_player_stop(struct sound_player *player)
{
    int queued = player->pcm.handle ? pcm_queued(&player->pcm) : 0;

    if (queued > 0 && player->synth->gain > 0) {
        /* Silence follows the fade, or a card that ran dry would play old samples again. */
        struct sample samples[CHUNK_SIZE] = {0};

        synth_render(player->synth, samples, FADE_OUT_SIZE);
        samples_fade_out(samples, FADE_OUT_SIZE);
        /* A full buffer has no room for them until some of it has been played. */
        sleep_for(span_of_samples(queued) / 2);
        pcm_write(&player->pcm, samples, CHUNK_SIZE);
        sleep_for(span_of_samples(queued / 2 + 2 * FADE_OUT_SIZE));
    }
    pcm_close(&player->pcm);
    player->next_choice = 0;
    player->is_wanted = false;
}

static void open_device(struct sound_player *player, const char *name, nanoseconds now)
{
    snprintf(player->device, sizeof player->device, "%s", name);

    int error = pcm_open(&player->pcm, name, QUEUE_LENGTH);
    if (error < 0) {
        retry_after_error(player, error, now);
        return;
    }
    log_verbose("sound: playing on %s, with a queue of %d ms", name,
                (int)(span_of_samples(player->pcm.queue_size) / MILLISECOND));
    player->samples_written = 0;
    player->progress_at = now;
    synth_restart(player->synth);
    feed(player, now);
}

/*
 * This is repeated while the sound plays, because the right device can change: a TV's sound output
 * may appear well after its picture, and the fire may move to another monitor.
 */
static void choose_device(struct sound_player *player, struct sound_route route, nanoseconds now)
{
    char chosen[AUDIO_NAME_SIZE] = "default"; /* For a terminal: the desktop's sound server. */
    struct monitor_id monitor;
    int error = 0;

    cards_capture_messages();
    if (!route.device[0] && route.connector) {
        bool is_known = monitor_id_read(player->drm_folder, route.connector, &monitor);
        error = cards_choose(is_known ? &monitor : NULL, chosen);
    }

    const char *name = route.device[0] ? route.device : chosen;
    player->next_choice = now + RETRY_INTERVAL;
    if (error < 0) {
        player->device[0] = '\0';
        retry_after_error(player, error, now);
    } else if (!player->pcm.handle) {
        open_device(player, name, now);
    } else if (strcmp(name, player->device) != 0) {
        sound_player_stop(player);
        player->next_choice = now + 2 * QUEUE_LENGTH; /* Stopping has taken time. */
    }
}

nanoseconds sound_player_update(struct sound_player *player, struct sound_route route,
                                nanoseconds now)
{
    bool is_audible = synth_is_audible(player->synth);

    sound_player_feed(player, now);
    if (is_audible) {
        player->audible_at = now;
        if (now >= player->next_choice)
            choose_device(player, route, now);
    } else if (player->pcm.handle && now - player->audible_at >= LINGER) {
        pcm_close(&player->pcm);
        player->next_choice = 0;
    }
    player->is_wanted = is_audible;
    if (player->pcm.handle)
        return player->fed_at + FEED_INTERVAL_MAX;
    return is_audible ? player->next_choice : NEVER;
}
