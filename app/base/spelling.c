#include "app/base/spelling.h"

#include <glib.h>

int spelling_distance(const char *typed, const char *known)
{
    enum { LONGEST = 63 };
    if (strlen(typed) >= 3 && strstr(known, typed))
        return g_str_equal(typed, known) ? 0 : 2;
    const int length = (int)MIN(strlen(known), LONGEST);
    int row[LONGEST + 1];
    for (int j = 0; j <= LONGEST; j++)
        row[j] = j;
    for (int i = 0; typed[i] && i < LONGEST; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            const int replaced = diagonal + (typed[i] != known[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}
