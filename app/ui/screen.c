#include "app/ui/screen.h"

VkExtent2D screen_picture_size(const struct settings *settings, VkExtent2D target)
{
    return settings->display_rotation % 2 ? (VkExtent2D){target.height, target.width} : target;
}
