/* Each test_NAME.c defines add_tests, and main.c makes a program of it. */
#ifndef TAQUIN_TESTS_UNIT_H
#define TAQUIN_TESTS_UNIT_H

#include <check.h>

/* A sweep over all boards of a size takes every SWEEP_STRIDE-th. The plain build takes them all;
 * AddressSanitizer, which is far slower, meets the same code in a sample. */
#ifdef __SANITIZE_ADDRESS__
enum { SWEEP_STRIDE = 11 };
#else
enum { SWEEP_STRIDE = 1 };
#endif

void add_tests(TCase *tests);

#endif
