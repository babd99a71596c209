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
#include "sound/owner_default.h"

/* The program gets no real-time priority, so the queue is as long as sound may lag the picture. */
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

struct card_failure {
    int error;           /* The table holds positive errno values. */
    const char *problem; /* The problem stands alone in a status. */
    const char *cause;   /* The cause follows the device's name in the log. */
};

static struct card_failure explain(int error)
{
    static const struct card_failure failures[] = {
        {EBUSY, "the sound card is busy", "another program is using it"},
        {EACCES, "no permission for the sound card", "no permission: join the group audio"},
        {EPERM, "no permission for the sound card", "no permission: join the group audio"},
        {ENOENT, "no sound card", "not found (see --list audio)"},
        {ENODEV, "no sound card", "not found (see --list audio)"},
        {ENXIO, "no sound card", "not found (see --list audio)"},
        {EINVAL, "the sound card refuses the format",
         "not a device for 48 kHz 16-bit stereo (see --list audio)"},
        {KERNEL_ENOTSUPP, "the monitor takes no sound", "the monitor is off, or takes no sound"},
        {EBADMSG, "ALSA's configuration has a mistake",
         "ALSA's configuration has a mistake (see /etc/asound.conf, or --verbose)"},
        {ETIMEDOUT, "the sound card is stuck", "it has stopped playing"},
    };

    for (size_t i = 0; i < COUNT(failures); i++)
        if (failures[i].error == -error)
            return failures[i];
    return (struct card_failure){-error, "the sound card has failed", strerror(-error)};
}

const char *sound_player_problem(const struct sound_player *player)
{
    return player->is_wanted && player->error ? explain(player->error).problem : NULL;
}

static void log_failure(const char *name, int error)
{
    char converter[AUDIO_NAME_SIZE];

    if (error == -EINVAL && pcm_find_converter(name, QUEUE_LENGTH, converter, sizeof converter))
        log_notice(
            "no sound for now: %s does not take 48 kHz 16-bit stereo; use %s, which converts", name,
            converter);
    else
        log_notice("no sound for now: %s: %s", name, explain(error).cause);
}

static void retry_after_error(struct sound_player *player, const char *name, int error,
                              nanoseconds now)
{
    pcm_close(&player->pcm);
    player->next_choice = now + RETRY_INTERVAL;
    if (!synth_is_audible(player->synth))
        return;
    if (!player->error)
        log_failure(name, error);
    player->error = error;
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
        player->samples_since_open += count;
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
        retry_after_error(player, player->device, error, now);
    else if (player->samples_since_open > PROOF_OF_PLAYING)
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

/* Returns how long it has waited for the queue to be played. */
static nanoseconds fade_out_and_close(struct sound_player *player)
{
    int queued = player->pcm.handle ? pcm_queued(&player->pcm) : 0;
    nanoseconds wait = 0;

    if (queued > 0 && player->synth->gain > 0) {
        /* Silence follows the fade, or a card that ran dry would play old samples again. */
        struct sample samples[CHUNK_SIZE] = {0};
        nanoseconds half_queue = span_of_samples(queued / 2);

        wait = span_of_samples(queued + 2 * FADE_OUT_SIZE);
        synth_render(player->synth, samples, FADE_OUT_SIZE);
        samples_fade_out(samples, FADE_OUT_SIZE);
        /* A full buffer has no room for them until some of it has been played. */
        sleep_for(half_queue);
        pcm_write(&player->pcm, samples, CHUNK_SIZE);
        sleep_for(wait - half_queue);
    }
    pcm_close(&player->pcm);
    return wait;
}

void sound_player_stop(struct sound_player *player)
{
    fade_out_and_close(player);
    player->next_choice = 0;
    player->is_wanted = false;
}

/* If `name` does not open, the error is returned and the present device plays on. */
static int play_on(struct sound_player *player, const char *name, nanoseconds now)
{
    struct pcm pcm;

    if (player->pcm.handle && strcmp(name, player->device) == 0)
        return 0;

    int error = pcm_open(&pcm, name, QUEUE_LENGTH);
    if (error < 0)
        return error;
    now += fade_out_and_close(player);
    log_verbose("sound: opened %s, with a queue of %d ms", name,
                (int)(span_of_samples(pcm.queue_size) / MILLISECOND));
    snprintf(player->device, sizeof player->device, "%s", name);
    player->pcm = pcm;
    player->samples_since_open = 0;
    player->progress_at = now;
    synth_restart(player->synth);
    feed(player, now);
    return 0;
}

/* `error` tells why the output `preferred` did not open, or is 0 if none was passed over. */
static void announce_choice(const struct sound_output *chosen, const struct sound_output *preferred,
                            int error)
{
    static const char *const reasons[] = {
        [RANK_OWNER_DEFAULT] = "the default in ALSA's configuration",
        [RANK_OWN_MONITOR] = "the monitor's own output",
        [RANK_SPEAKER] = "the first output that opens",
        [RANK_OTHER_HDMI] = "the first output that opens",
    };

    if (error)
        log_notice("sound plays on %s instead of %s: %s", chosen->name, preferred->name,
                   explain(error).cause);
    else
        log_notice("sound plays on %s, %s", chosen->name, reasons[chosen->rank]);
}

/*
 * A busy sound output works, and is where the owner listens. So the player waits for it, and does
 * not start on one of a lower rank, which may be an empty headphone socket.
 */
static void play_on_best(struct sound_player *player, const struct sound_outputs *outputs,
                         nanoseconds now)
{
    const struct sound_output *blamed = outputs->at;
    int blamed_error = 0;

    for (const struct sound_output *output = outputs->at; output < outputs->at + outputs->count;
         output++) {
        if (blamed_error == -EBUSY && output->rank > blamed->rank && !player->pcm.handle)
            break;

        bool is_news = strcmp(output->name, player->device) != 0;
        int error = play_on(player, output->name, now);
        if (error >= 0) {
            if (is_news)
                announce_choice(output, blamed, blamed_error);
            return;
        }
        if (!blamed_error || (error == -EBUSY && blamed_error != -EBUSY)) {
            blamed = output;
            blamed_error = error;
        }
    }
    retry_after_error(player, blamed->name, blamed_error, now);
}

static int rank_outputs(struct sound_player *player, const char *connector,
                        struct sound_outputs *outputs)
{
    struct monitor_id monitor;
    bool takes_sound = monitor_id_read(player->drm_folder, connector, &monitor);

    if (!player->knows_owner_default)
        player->owner_default = owner_default_device();
    player->knows_owner_default = true;
    return cards_rank_outputs(player->owner_default, takes_sound ? &monitor : NULL, outputs);
}

/*
 * The choice is repeated while the sound plays, because the right device can change: a TV's sound
 * output may appear well after its picture, and the fire may move to another monitor.
 */
static void choose_device(struct sound_player *player, struct sound_route route, nanoseconds now)
{
    struct sound_outputs outputs;
    const char *name = "sound card";
    int error;

    player->next_choice = now + RETRY_INTERVAL;
    if (!cards_load_config()) {
        error = -EBADMSG;
    } else if (route.device[0] || !route.connector) {
        /* A terminal is likely on a desktop, whose sound server is the default. */
        name = route.device[0] ? route.device : "default";
        error = play_on(player, name, now);
    } else {
        error = rank_outputs(player, route.connector, &outputs);
        if (error >= 0)
            play_on_best(player, &outputs, now);
    }
    if (error < 0)
        retry_after_error(player, name, error, now);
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
