/* Judges from a file's place and permissions whether the units' sandbox lets them read it. */
#pragma once

/* Returns why they cannot, with the cure. Returns NULL if they can, or if there is no such file. */
const char *unit_access_obstacle(const char *path);
