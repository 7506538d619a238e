/* Plain text and pictures set down the A4 pages of a PDF file. Lengths are in points. */
#pragma once

#include <pango/pangocairo.h>
#include <stdbool.h>

/* The margins leave room to print on US Letter too. */
#define PAPER_LEFT 44.0
#define PAPER_WIDTH 507.0
#define PAPER_TOP 58.0
#define PAPER_BOTTOM 800.0

enum ink { INK_BLACK, INK_GREY, INK_BLUE, INK_RED, INK_GREEN, INK_FAINT };

struct paper {
    cairo_t *cairo;
    PangoContext *pango;
    const char *title; /* over each page after the first, with the section and the page's number */
    const char *section;
    unsigned page;
    double y; /* of the first free place on the page */
};

/* Never markup. */
struct passage {
    const char *text;
    double size;
    bool bold;
    enum ink ink;
    const char *language; /* NULL for English */
    int most_lines;       /* 0 for no limit */
};

void paper_open(struct paper *paper, const char *path, const char *title);
/* False, with the cause logged, if any of the file could not be written. */
bool paper_close(struct paper *paper, const char *path);

void paper_turn(struct paper *paper);
/* Turns the page unless it has this much room left. */
void paper_need(struct paper *paper, double height);
/* Names this page in the file's table of contents. */
void paper_bookmark(struct paper *paper, const char *name);

double paper_measure(struct paper *paper, struct passage passage, double width);
/* Returns its height. */
double paper_place(struct paper *paper, struct passage passage, double x, double y, double width);
/* Across the page at the first free place, with a gap after it. */
void paper_write(struct paper *paper, struct passage passage, double gap);
void paper_rule(struct paper *paper, double x, double y, double width, enum ink ink);
/* An empty box to tick. */
void paper_box(struct paper *paper, double x, double y);
/* The JPEG file, of so many pixels, goes into the PDF as it is. */
void paper_picture(struct paper *paper, GBytes *jpeg, int columns, int rows,
                   cairo_rectangle_t place);
