/* Reading the fields of a health record. A missing field is "", NAN or false. */
#pragma once

#include <jansson.h>
#include <math.h>
#include <stdbool.h>

static inline const char *record_text(const json_t *record, const char *key)
{
    const char *text = json_string_value(json_object_get(record, key));
    return text ? text : "";
}

/* Also 0 or 1 for a boolean, and the length of a list. */
static inline double record_number(const json_t *record, const char *key)
{
    const json_t *value = json_object_get(record, key);
    if (json_is_array(value))
        return (double)json_array_size(value);
    if (json_is_boolean(value))
        return json_is_true(value);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static inline bool record_flag(const json_t *record, const char *key)
{
    return json_is_true(json_object_get(record, key));
}
