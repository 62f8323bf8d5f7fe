/* The input is laid over a sound file by xor, from an offset, and sets its size. Only an unchanged
 * file may pass. The input is also tried as a file itself. */
#include "fuzz/fuzz.h"
#include "tables/file.h"

#include <string.h>

enum { PAYLOAD_BYTES = 100, FILE_BYTES = TABLE_HEADER_BYTES + PAYLOAD_BYTES };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const struct table_identity identity = {"4x4 single tiles ff blank 8\n", PAYLOAD_BYTES};
    uint8_t sound[FILE_BYTES + UINT8_MAX] = {0};
    table_image_seal(sound, &identity);
    table_image_fault(data, size, &identity);
    if (size < 3) return 0;
    size_t bytes = FILE_BYTES - 128 + (size_t)(data[0] ^ 128);
    uint8_t *file = malloc(bytes);
    REQUIRE(file);
    memcpy(file, sound, bytes);
    for (size_t i = 3; i < size; i++) file[(256U * data[1] + data[2] + i - 3) % bytes] ^= data[i];
    bool is_unchanged = bytes == FILE_BYTES && memcmp(file, sound, bytes) == 0;
    REQUIRE((table_image_fault(file, bytes, &identity) == NULL) == is_unchanged);
    free(file);
    return 0;
}
