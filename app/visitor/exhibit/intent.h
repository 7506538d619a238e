/* How sure the exhibit is that a person caused some input. */
#pragma once

enum intent {
    INTENT_NONE,     /* jitter: it keeps nobody's turn alive */
    INTENT_POSSIBLE, /* act on it at once, but count no visit yet */
    INTENT_CERTAIN,
    INTENT_FAULT, /* what looked possible has proved to be a fault */
};
