/* The illustrations, as painters of panels. */
#pragma once

#include "app/visitor/ui/canvas.h"

/* Where art_hand touches, as fractions of its square. */
#define ART_FINGERTIP_X 0.31f
#define ART_FINGERTIP_Y 0.10f

painter art_scene;  /* the variant is the scene */
painter art_legend; /* the variant is the colouring */
painter art_snowflake;
painter art_globe;
painter art_hand;
