/* The optional features, each of which needs libraries. The build says which ones it has. */
#pragma once

#include <stdbool.h>

/* A feature is named as its make variable is after "WITH_", as in "SOUND". */
bool feature_is_built(const char *feature);

/* Logs that `what`, such as "--volume", needs the feature unless it is built, and returns which. */
bool feature_require(const char *feature, const char *what);

/* Prints the line of --version that lists them. */
void features_print(void);
