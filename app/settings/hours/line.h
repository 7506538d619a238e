/* Lines of the [hours] section. Input is UTF-8. A result is NULL, or what is wrong, to be freed. */
#pragma once

#include "app/settings/hours/rule.h"

/* Adds one line, such as `tue-sun` = `9am-5pm` or `closed` = `25 dec, 1 jan`: all of it or none. */
char *hours_add(struct hours *hours, const char *key, const char *value);

/* Once every line is added: `closed = thu, 25 nov` may close every Thursday only if no other line
 * would open one. */
char *hours_check_doubt(const struct hours *hours, const struct hours_rule *rule);
