/* Usage: mute-console on|off /dev/ttyN
 * A muted terminal ignores the keyboard, even Ctrl-Alt-Del and the keys that switch terminals.
 * Fails without a change on a terminal that shows a desktop, whose keyboard is the desktop's
 * business. */
#include <err.h>
#include <fcntl.h>
#include <linux/kd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

int main(int argc, char **argv)
{
    if (argc != 3 || (strcmp(argv[1], "on") != 0 && strcmp(argv[1], "off") != 0))
        errx(EXIT_FAILURE, "give on or off, and a terminal");
    const int terminal = open(argv[2], O_WRONLY | O_NOCTTY);
    int shows = KD_TEXT;
    if (terminal < 0 || ioctl(terminal, KDGETMODE, &shows) < 0)
        err(EXIT_FAILURE, "%s", argv[2]);
    if (shows != KD_TEXT)
        errx(EXIT_FAILURE, "%s shows a desktop, and is left alone", argv[2]);
    if (ioctl(terminal, KDSKBMODE, strcmp(argv[1], "on") == 0 ? K_OFF : K_UNICODE) < 0)
        err(EXIT_FAILURE, "%s", argv[2]);
    return EXIT_SUCCESS;
}
