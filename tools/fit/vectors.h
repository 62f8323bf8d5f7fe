/* The fitting program is compiled for the machine that runs it, and takes its widest vectors. */
#ifndef TAQUIN_TOOLS_FIT_VECTORS_H
#define TAQUIN_TOOLS_FIT_VECTORS_H

#if defined(__AVX512BW__) && defined(__AVX512DQ__)
#define LANES 16
#elif defined(__AVX2__)
#define LANES 8
#endif

#include "solvers/beam/nnue_lanes.h"

#endif
