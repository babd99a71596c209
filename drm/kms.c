#include "drm/kms.h"

#include "drm/output/kms_output.h"
#include "drm/output_discovery.h"
#include "drm/sysfs.h"

const struct backend kms_backend = {
    .list_connectors = sysfs_list_connectors,
    .scan = discover_outputs,
    .read_events = kms_read_flip_events,
    .present = kms_output_present,
    .note_failure = kms_output_note_failure,
    .power_down = kms_output_power_down,
    .destroy = kms_output_destroy,
};
