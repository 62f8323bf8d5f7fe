/* Each fuzz_NAME.c is one libFuzzer program, and each line of NAME.seeds one input to start from.
 */
#ifndef TAQUIN_TESTS_FUZZ_H
#define TAQUIN_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

#endif
