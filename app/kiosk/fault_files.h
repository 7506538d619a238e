/* The history of faults, in the small files that the exhibit shares with systemd/after-stop.sh. */
#pragma once

#include "app/loop/recovery.h"

struct fault_history fault_files_read(void);
/* Writes the counts that differ. */
void fault_files_update(struct fault_history old, struct fault_history new);
/* True once if the process before this one did not end well. */
bool fault_files_take_crash(void);
