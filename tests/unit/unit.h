/* Each test_NAME.c defines add_tests, and main.c makes a program of it. */
#ifndef TAQUIN_TESTS_UNIT_H
#define TAQUIN_TESTS_UNIT_H

#include <check.h>

void add_tests(TCase *tests);

#endif
