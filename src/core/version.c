#include "taquin.h"

const char *taquin_version(void) {
    return TAQUIN_VERSION;
}
