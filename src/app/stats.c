#include "app/stats.h"

#include "base/log.h"

static double per(double amount, int64_t count)
{
    return count ? amount / (double)count : 0;
}

void stats_print(const struct stats *stats, const char *quality)
{
    log_notice("%lld frames in %.1f s: %.1f frames and %.1f steps a second, %lld late, quality %s",
               (long long)stats->frames, (double)stats->burning / SECOND,
               per((double)stats->frames * SECOND, stats->burning),
               per((double)stats->steps * SECOND, stats->burning), (long long)stats->late_frames,
               quality);
    log_notice("each frame: simulate %.3f ms, draw %.3f ms, output %.3f ms, %.0f kB written",
               per((double)stats->simulating / MILLISECOND, stats->frames),
               per((double)stats->drawing / MILLISECOND, stats->frames),
               per((double)stats->showing / MILLISECOND, stats->frames),
               per((double)stats->bytes / 1000, stats->frames));
}
