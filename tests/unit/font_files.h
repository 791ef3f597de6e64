/* The fonts that the tests of text use, where Debian's packages put them, and some of what their tables say. */
#ifndef FRISKET_TESTS_FONTS_H
#define FRISKET_TESTS_FONTS_H

#define SANS_FILE "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define MONO_FILE "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"
#define EMOJI_FILE "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"
#define POSTSCRIPT_FILE "/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf"
#define VARIABLE_FILE "/usr/share/fonts/truetype/inter-vf/Inter.var.ttf"
#define LAYERED_FILE "/usr/share/fonts/opentype/fonts-hosny-amiri/AmiriQuranColored.ttf"

/* In DejaVu's units. */
enum { EM = 2048, ASCENT = 1901, DESCENT = 483, LINE = ASCENT + DESCENT, MONO_ADVANCE = 1233 };

#endif
