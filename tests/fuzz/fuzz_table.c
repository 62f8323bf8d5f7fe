/* The input is laid over a sound file by xor, from an offset, and sets its size. Only an unchanged
 * file may pass. The input is also tried as a file itself. */
#include "fuzz/fuzz.h"
#include "runtime/pages.h"
#include "tables/file.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PAYLOAD_BYTES = 100, FILE_BYTES = TABLE_HEADER_BYTES + PAYLOAD_BYTES };

static const struct table_identity identity = {"4x4 single tiles ff blank 8\n", PAYLOAD_BYTES};

/* Whether a file of these bytes loads. */
static bool is_accepted(const uint8_t *bytes, size_t size) {
    int file = memfd_create("table", 0);
    REQUIRE(file >= 0 && write(file, bytes, size) == (ssize_t)size);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    struct budget budget;
    budget_start(&budget, NULL, TAQUIN_UNLIMITED);
    struct table_reading reading = {.path = path, .identity = &identity, .budget = &budget};
    taquin_code code = table_file_read(&reading);
    pages_free(reading.image.bytes, reading.image.size);
    close(file);
    return code == TAQUIN_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t sound[FILE_BYTES + UINT8_MAX] = {0};
    table_image_seal(sound, &identity);
    is_accepted(data, size);
    if (size < 3) return 0;
    size_t bytes = FILE_BYTES - 128 + (size_t)(data[0] ^ 128);
    uint8_t *file = malloc(bytes);
    REQUIRE(file);
    memcpy(file, sound, bytes);
    for (size_t i = 3; i < size; i++) file[(256U * data[1] + data[2] + i - 3) % bytes] ^= data[i];
    bool is_unchanged = bytes == FILE_BYTES && memcmp(file, sound, bytes) == 0;
    REQUIRE(is_accepted(file, bytes) == is_unchanged);
    free(file);
    return 0;
}
