#include "app/visitor/exhibit/prompt.h"

#define COUNTDOWN_SECONDS 10.0
#define MOST_OF_THE_WAIT 0.25
#define JUST_WON_SECONDS 10

bool prompt_follow(struct prompt *prompt, const struct settings *settings,
                   const struct challenge *challenge, time_us idle)
{
    prompt->patient |=
        challenge->state == CHALLENGE_OPEN ||
        (challenge->state == CHALLENGE_WON && challenge->won_seconds < JUST_WON_SECONDS);
    const double wait = MAX(settings->attract_idle_seconds,
                            prompt->patient ? settings->attract_challenge_seconds : 0);
    prompt->seconds = MIN(COUNTDOWN_SECONDS, MOST_OF_THE_WAIT * wait);
    prompt->seconds_left = time_seconds(SECONDS(wait) - idle);
    prompt->asking = prompt->seconds_left <= prompt->seconds;
    return prompt->seconds_left > 0;
}
