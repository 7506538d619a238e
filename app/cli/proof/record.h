/* All that a proof found, from which its document is written. */
#pragma once

#include "app/cli/proof/moment.h"
#include "app/visitor/ui/review.h"
#include "app/visitor/ui/text_report.h"

/* What is known of one message in one language. */
struct wording {
    unsigned faults;  /* enum text_fault */
    unsigned picture; /* a moment whose picture has it, or 0 */
    bool missing;     /* it is new, and the museum's file has yet to mention it */
};

struct picture_record {
    bool taken;
    unsigned number;               /* the caption's */
    GBytes *jpegs[LIST_MAX_WORDS]; /* upright, in each language */
};

struct record {
    const struct settings *settings;
    const struct settings_report *mistakes;
    unsigned width, height; /* of the screen, as the visitor sees it */
    int jpeg_width, jpeg_height;
    struct picture_record pictures[MOMENT_COUNT];
    GPtrArray *faults, *notes; /* lines, as they were printed */
    GHashTable *wordings;
    bool lacks_new; /* some wording is missing */
};

/* `record` starts zeroed but for its first four fields. */
void record_init(struct record *record);
void record_finish(struct record *record);

/* These print each new fault and note. */
void record_remark(struct record *record, const struct remark *remark);
/* `moment` is that of the picture that the text is on, or 0. */
void record_text(struct record *record, const struct text_report *report, unsigned moment);
void record_no_picture(struct record *record, unsigned moment);

/* Keeps a small copy of a picture, given as gpu_offscreen_read does for the unrotated screen.
 * False, with the cause logged, on failure. */
bool record_picture(struct record *record, unsigned moment, unsigned language,
                    const uint32_t *pixels, int width, int height);

struct wording record_wording(const struct record *record, const char *code, const char *message);
/* Mistakes in the settings count too. */
unsigned record_fault_count(const struct record *record);
/* The names of these faults, joined by commas, to be freed. */
char *record_name_faults(unsigned faults);
