/* A tile's label as SVG text, wrapped and sized to fit the tile. */
#ifndef TAQUIN_API_CAPTION_H
#define TAQUIN_API_CAPTION_H

#include "core/sink.h"

/* In a picture's own units: a cell's side, and the font size that captions inherit. */
enum { PICTURE_CELL = 100, CAPTION_FONT = 42 };

/* Writes users' text as the content of an element. */
void caption_write_text(struct text_sink out, const char *text);

/* Writes elements centred on the origin. What does not fit is cut off, with a tooltip. */
void caption_write(struct text_sink out, const char *label);

#endif
