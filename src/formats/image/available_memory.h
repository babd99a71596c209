/* Estimates how much more memory this process can use before it is swapped out or killed. */
#pragma once

#include <stdint.h>

/* Returns bytes, within MemoryMax and MemoryHigh of a systemd unit and of its slices. */
uint64_t available_memory(void);
