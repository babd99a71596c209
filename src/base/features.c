#include "base/features.h"

#include <ctype.h>
#include <string.h>

#include "base/log.h"

bool feature_is_built(const char *feature)
{
    return strstr(BUILT_FEATURES, feature) != NULL;
}

bool feature_require(const char *feature, const char *what)
{
    return feature_is_built(feature) ||
           log_error("%s needs a kmsfire that is built with WITH_%s=1", what, feature);
}

void features_print(void)
{
    fputs("features: ", stdout);
    for (const char *letter = BUILT_FEATURES[0] ? BUILT_FEATURES : "none"; *letter; letter++)
        putchar(tolower((unsigned char)*letter));
    putchar('\n');
}
