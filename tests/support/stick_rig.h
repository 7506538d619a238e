/* The image's helper on a thread, with folders of the scratch folder for its drives: "stick", and
 * for each card NAME/card, NAME/state and NAME/records. Only mounting is imitated. A test that uses
 * this is linked with STICK_RIG_FLAGS, through which it can break the disks. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "app/museum/backup/helper/install.h"

enum disk_fault {
    FAULT_NONE,
    FAULT_POWER_CUT, /* from that step on nothing is written, and what was not synced is damaged */
    FAULT_ERROR,     /* that one step fails */
    FAULT_LIE,       /* if that step writes, it stores other bytes and reports success */
};

struct stick_rig {
    struct places places;
    bool no_stick, stick_forgets; /* the second loses a file as it is unmounted */
    bool card_unmounted, card_locked, card_full, data_unmounted;
    bool card_writable, stick_mounted;
    enum disk_fault fault;
    int fault_step, steps; /* each call that changes a disk is a step */
    int connections_ended; /* atomic */
};

extern struct stick_rig stick_rig;

/* For cmocka. They make and remove the scratch folder too. */
int stick_rig_start(void **state);
int stick_rig_stop(void **state);
#define stick_test(test) cmocka_unit_test_setup_teardown(test, stick_rig_start, stick_rig_stop)

/* Puts in that card, which is made if need be, and mends all that was set to be broken. */
void stick_rig_insert(void **state, const char *name);
/* Returns once the helper is waiting for a connection. */
void stick_rig_await_idle(void);
/* What a start does, with sound disks. */
void stick_rig_restart(void);

/* The names and contents of all files of the QUENCH drive, and of the set-up. To be freed. */
char *stick_rig_settings(void);
