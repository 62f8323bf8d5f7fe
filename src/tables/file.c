#include "tables/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { LOCK_POLL_US = 20000 };

static const char MAGIC[8] = {'T', 'A', 'Q', 'U', 'I', 'N', 'T', 'B'};

struct header {
    char magic[sizeof MAGIC];
    uint64_t version, payload_bytes, checksum;
    char definition[TABLE_DEFINITION_BYTES];
};

_Static_assert(sizeof(struct header) == TABLE_HEADER_BYTES, "the header has no padding");

const char *table_image_fault(const uint8_t *bytes, size_t size,
                              const struct table_identity *identity) {
    struct header header;
    if (size < sizeof header) return "it is cut short";
    memcpy(&header, bytes, sizeof header);
    if (memcmp(header.magic, MAGIC, sizeof MAGIC) != 0) return "it is not a table file";
    if (header.version != TABLE_FORMAT_VERSION) return "it has another format version";
    if (memcmp(header.definition, identity->definition, sizeof header.definition) != 0 ||
        header.payload_bytes != identity->payload_bytes)
        return "it holds another table";
    if (size - sizeof header < identity->payload_bytes) return "it is cut short";
    if (size - sizeof header > identity->payload_bytes) return "it is too long";
    if (XXH3_64bits(bytes + sizeof header, identity->payload_bytes) != header.checksum)
        return "its checksum is wrong";
    return NULL;
}

void table_image_seal(uint8_t *bytes, const struct table_identity *identity) {
    struct header header = {
        .version = TABLE_FORMAT_VERSION,
        .payload_bytes = identity->payload_bytes,
        .checksum = XXH3_64bits(bytes + sizeof header, identity->payload_bytes),
    };
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    memcpy(header.definition, identity->definition, sizeof header.definition);
    memcpy(bytes, &header, sizeof header);
}

char *table_file_path(const char *folder, const char *name, const char *suffix) {
    char *path = NULL;
    if (asprintf(&path, "%s/%s.v%d.table%s", folder, name, TABLE_FORMAT_VERSION, suffix) < 0)
        return NULL;
    return path;
}

const char *table_file_map(const char *path, const struct table_identity *identity,
                           struct table_image *image) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return errno == ENOENT ? "it is missing" : "it cannot be read";
    struct stat status = {0};
    bool has_header = fstat(file, &status) == 0 && status.st_size >= TABLE_HEADER_BYTES;
    size_t size = (size_t)status.st_size;
    void *bytes = has_header ? mmap(NULL, size, PROT_READ, MAP_SHARED, file, 0) : MAP_FAILED;
    close(file);
    if (bytes == MAP_FAILED) return has_header ? "it cannot be mapped" : "it is cut short";
    madvise(bytes, size, MADV_HUGEPAGE);
    const char *fault = table_image_fault(bytes, size, identity);
    if (fault)
        munmap(bytes, size);
    else
        *image = (struct table_image){bytes, size};
    return fault;
}

/* A failure shows when the file is opened. */
static void make_folders_above(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0755);
        *slash = '/';
    }
}

int table_file_lock(const char *folder, const char *name, struct budget *budget) {
    char *path = table_file_path(folder, name, ".lock");
    if (!path) return -1;
    make_folders_above(path);
    int lock = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0644);
    int cause = errno;
    free(path);
    while (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0) {
        cause = errno;
        if (cause == EWOULDBLOCK && budget_poll(budget, 0)) cause = ECANCELED;
        if (cause == EWOULDBLOCK) {
            usleep(LOCK_POLL_US);
        } else {
            close(lock);
            lock = -1;
        }
    }
    errno = cause;
    return lock;
}

static int write_synced(const char *path, const struct table_image *image) {
    unlink(path);
    FILE *file = fopen(path, "wbxe");
    if (!file) return errno;
    bool written = fwrite(image->bytes, 1, image->size, file) == image->size && fflush(file) == 0 &&
                   fsync(fileno(file)) == 0;
    int cause = written ? 0 : errno;
    /* Pages that are read back through the mapping can be huge ones; those just written are not. */
    posix_fadvise(fileno(file), 0, 0, POSIX_FADV_DONTNEED);
    return fclose(file) != 0 && written ? errno : cause;
}

int table_file_write(const char *folder, const char *name, const struct table_image *image) {
    char *path = table_file_path(folder, name, "");
    char *draft = table_file_path(folder, name, ".tmp");
    int cause = path && draft ? write_synced(draft, image) : ENOMEM;
    if (cause == 0 && rename(draft, path) != 0) cause = errno;
    if (cause != 0 && draft) unlink(draft);
    free(path);
    free(draft);
    return cause;
}
