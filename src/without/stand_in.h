/* A stand-in has the functions of the files that it replaces, and ignores most of their input. */
#pragma once

#include "base/features.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
