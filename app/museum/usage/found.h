/* Brings back what e2fsck set aside. On the images, data.sh moves the contents of lost+found into
 * the state folder's `found`, where files may have lost their names. */
#pragma once

/* Call it before the settings are read and the store is opened. It puts a set-up back if there is
 * none, hands all counts to the store, and lists both among the losses. Then `found` becomes
 * `scraps-*`, which may be deleted; after a failure it stays for the next start. */
void found_adopt(const char *state_folder);
