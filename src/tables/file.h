/* A table file: a header of TABLE_HEADER_BYTES, then the payload.
 *
 *   offset  bytes
 *   0       8      "TAQUINTB"
 *   8       8      the format version, which is in the file's name too
 *   16      8      the payload's length
 *   24      8      the payload's XXH3 checksum
 *   32      4064   the definition: text that says what the payload holds, padded with zeros
 *
 * Numbers are in the machine's byte order; a file from another order fails the version check. */
#ifndef TAQUIN_TABLES_FILE_H
#define TAQUIN_TABLES_FILE_H

#include "runtime/budget.h"

enum { TABLE_FORMAT_VERSION = 1, TABLE_HEADER_BYTES = 4096, TABLE_DEFINITION_BYTES = 4064 };

/* What a file must hold. */
struct table_identity {
    char definition[TABLE_DEFINITION_BYTES];
    size_t payload_bytes;
};

/* A whole file in memory. Release it with pages_free. */
struct table_image {
    uint8_t *bytes;
    size_t size;
};

/* Writes the header of an image whose payload is filled. */
void table_image_seal(uint8_t *bytes, const struct table_identity *identity);

/* The checksum in the header of a sealed image. */
uint64_t table_image_checksum(const struct table_image *image);

/* The path of a table's file with a suffix added; NULL when out of memory. Release it with free. */
char *table_file_path(const char *folder, const char *name, const char *suffix);

/* A fingerprint of which file is at the path, its size and its times of change, or 0 if there is
 * none. Unless `size` is NULL, it gets the size. */
uint64_t table_file_stamp(const char *path, uint64_t *size);

/* A request to load a file, and its outcome. */
struct table_reading {
    const char *path;
    const struct table_identity *identity;
    struct budget *budget;    /* polled all along */
    struct table_image image; /* after TAQUIN_OK: that table, whole, unaltered and read-only */
    const char *fault;        /* after a refusal: what is wrong, as a constant text */
};

/* Copies the file into memory. The checksum is taken of the copy, so a change during the load is
 * caught, and a later one has no effect. A refusal is TAQUIN_OUTDATED_TABLE for a whole file that
 * serves the same boards with other patterns, and else TAQUIN_BAD_TABLE. A file with the wrong
 * header or size is refused before its payload is read. May also return TAQUIN_STOPPED or
 * TAQUIN_OUT_OF_MEMORY. */
taquin_code table_file_read(struct table_reading *reading);

static inline bool table_was_refused(taquin_code code) {
    return code == TAQUIN_BAD_TABLE || code == TAQUIN_OUTDATED_TABLE;
}

/* Makes the folder, and waits until no other process is building the table or the budget ends.
 * Returns what table_file_unlock takes, which is -1 if there is no lock. The lock only saves work:
 * processes that build at once, as on NFS they may, do each other no harm. */
int table_file_lock(const char *folder, const char *name, struct budget *budget);
void table_file_unlock(int lock);

/* True too if the folder is yet to be made. */
bool table_folder_is_writable(const char *folder);

/* Stores an image, all or nothing. Returns 0 or an errno value, which is ECANCELED if the budget
 * ends first. */
int table_file_write(const char *folder, const char *name, const struct table_image *image,
                     struct budget *budget);

#endif
