/* Which line of [hours] decides a day. docs/museum.md states the rules. */
#pragma once

#include "app/settings/hours/rule.h"

/* One of `hours`, or for a day that none decides, a rule that names no days. */
const struct hours_rule *precedence_rule_for(const struct hours *hours, const GDate *day);
