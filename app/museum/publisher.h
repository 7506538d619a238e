/* The thread that reads the board's sensors and writes the health record and the metrics. It is
 * not the store's thread, so that a slow card cannot make a healthy exhibit look dead. */
#pragma once

#include "app/museum/board.h"
#include "app/museum/health.h"

struct publisher;

struct board_state {
    double celsius;
    enum clock_source clock;
};

/* Its files go in `folder`. With a NULL `board_root` no sensor is read. */
struct publisher *publisher_create(const char *folder, const char *board_root);
/* Writes `last`, which stays behind. */
void publisher_destroy(struct publisher *publisher, const struct health *last);

/* Copies its arguments and returns at once. Skipped while an earlier record waits its turn. */
void publisher_submit(struct publisher *publisher, const struct health *health);
struct board_state publisher_board(struct publisher *publisher);
