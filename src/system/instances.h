/*
 * How several running kmsfires know of each other.
 *
 * Each keeps a small record in its runtime folder and holds a write lock on it, which the kernel
 * drops however the process ends. An instance reads only the records of root, of the units and of
 * its own user, so no other user can mislead it or stand in its way.
 */
#pragma once

#include <limits.h>
#include <stdbool.h>

struct instance {
    int vt;     /* The instance burns on this VT, or it is 0 if it has none to itself. */
    int origin; /* It came from this VT, which may be another instance's. */
    int home;   /* The first in that chain of instances came from this VT. */
    bool wants_screen;
    bool is_watching;
};

/* It holds no pointers, so the guardian can withdraw it. */
struct instance_record {
    int fd; /* Without a runtime folder it is -1, and the others do not learn of us. */
    char path[PATH_MAX];
};

void instance_publish(struct instance_record *record, const struct instance *instance);
void instance_update(const struct instance_record *record, const struct instance *instance);
void instance_withdraw(struct instance_record *record);

/* These two look at the instances that run, other than the one that has `own`. */
bool instance_find_on_vt(const struct instance_record *own, int vt, struct instance *found);
bool instance_any_watching(const struct instance_record *own);

/* Reads and removes the record that a killed instance on that VT has left. */
bool instance_take_stale(int vt, struct instance *found);
