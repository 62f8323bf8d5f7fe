#include "tables/file.h"

#include "runtime/pages.h"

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

#ifndef MADV_POPULATE_READ
#define MADV_POPULATE_READ 22 /* from Linux 5.14; an older kernel refuses it */
#endif

enum { LOCK_POLL_US = 20000 };
/* Small enough to be still in the processor's cache when it is hashed after copying. */
enum { CHUNK_BYTES = 256 << 10 };

static const char MAGIC[8] = {'T', 'A', 'Q', 'U', 'I', 'N', 'T', 'B'};

struct header {
    char magic[sizeof MAGIC];
    uint64_t version, payload_bytes, checksum;
    char definition[TABLE_DEFINITION_BYTES];
};

_Static_assert(sizeof(struct header) == TABLE_HEADER_BYTES, "the header has no padding");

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

uint64_t table_file_stamp(const char *path, uint64_t *size) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    if (size) *size = (uint64_t)status.st_size;
    const int64_t facts[] = {(int64_t)status.st_dev, (int64_t)status.st_ino, status.st_size,
                             status.st_mtim.tv_sec,  status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                             status.st_ctim.tv_nsec};
    return XXH3_64bits(facts, sizeof facts) | 1;
}

static taquin_code refuse(struct table_reading *reading, const char *fault) {
    reading->fault = fault;
    return TAQUIN_BAD_TABLE;
}

static bool holds(const struct header *header, const struct table_identity *identity) {
    return identity && header->payload_bytes == identity->payload_bytes &&
           memcmp(header->definition, identity->definition, sizeof header->definition) == 0;
}

/* NULL when a file of `size` bytes with this header may be the table wanted. Sets `is_older`. */
static const char *header_fault(const struct header *header, size_t size,
                                struct table_reading *reading) {
    if (memcmp(header->magic, MAGIC, sizeof MAGIC) != 0) return "it is not a table file";
    if (header->version != TABLE_FORMAT_VERSION) return "it has another format version";
    bool is_current = holds(header, reading->identity);
    if (!is_current && !holds(header, reading->older)) return "it holds another table";
    if (size - sizeof *header < header->payload_bytes) return "it is cut short";
    if (size - sizeof *header > header->payload_bytes) return "it is too long";
    reading->is_older = !is_current;
    return reading->is_older && reading->refuses_older ? "it is the older, smaller table" : NULL;
}

/* Has the kernel cache the file's huge page at `offset`, if it can and has not yet. read(2) would
 * cache small pages, and slow every process that maps the file later. No byte of the mapping is
 * touched, so a truncated file only makes madvise fail. */
static void cache_huge_page(int file, size_t offset) {
    /* Two, so that the next is read ahead. */
    size_t bytes = 2 * (size_t)HUGE_PAGE_BYTES;
    void *window = mmap(NULL, bytes, PROT_READ, MAP_SHARED, file, (off_t)offset);
    if (window == MAP_FAILED) return;
    madvise(window, bytes, MADV_HUGEPAGE);
    madvise(window, 1, MADV_POPULATE_READ);
    munmap(window, bytes);
}

/* Reads the file's next `count` bytes. Returns NULL, or the fault. */
static const char *read_fully(int file, void *into, size_t count) {
    for (size_t done = 0; done < count;) {
        ssize_t got = read(file, (char *)into + done, count - done);
        if (got == 0) return "it is cut short";
        if (got < 0 && errno != EINTR) return "it cannot be read";
        if (got > 0) done += (size_t)got;
    }
    return NULL;
}

/* Starts the image as a mapping of the file, and checks the header. */
static taquin_code start_mapping(struct table_reading *reading, int file, size_t size) {
    void *bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, file, 0);
    if (bytes == MAP_FAILED) return refuse(reading, "it cannot be mapped");
    madvise(bytes, size, MADV_HUGEPAGE);
    reading->image = (struct table_image){bytes, size};
    const char *fault = header_fault(bytes, size, reading);
    return fault ? refuse(reading, fault) : TAQUIN_OK;
}

/* Checks the header, and only then starts the image as a block that holds it. */
static taquin_code start_copy(struct table_reading *reading, int file, size_t size) {
    struct header header;
    cache_huge_page(file, 0);
    const char *fault = read_fully(file, &header, sizeof header);
    if (!fault) fault = header_fault(&header, size, reading);
    if (fault) return refuse(reading, fault);
    reading->image = (struct table_image){pages_allocate(size), size};
    if (!reading->image.bytes) return TAQUIN_OUT_OF_MEMORY;
    memcpy(reading->image.bytes, &header, sizeof header);
    return TAQUIN_OK;
}

/* Hashes the image's payload, and copies each chunk in first unless it is mapped. */
static taquin_code hash_payload(struct table_reading *reading, int file, XXH3_state_t *hash) {
    const struct table_image *image = &reading->image;
    XXH3_64bits_reset(hash);
    for (size_t done = TABLE_HEADER_BYTES; done < image->size; done += CHUNK_BYTES) {
        if (budget_poll(reading->budget, 0)) return TAQUIN_STOPPED;
        size_t count = image->size - done < CHUNK_BYTES ? image->size - done : CHUNK_BYTES;
        size_t boundary = (done + count) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
        if (reading->copies && boundary > done) cache_huge_page(file, boundary);
        const char *fault = reading->copies ? read_fully(file, image->bytes + done, count) : NULL;
        if (fault) return refuse(reading, fault);
        XXH3_64bits_update(hash, image->bytes + done, count);
    }
    const struct header *header = (const struct header *)image->bytes;
    return XXH3_64bits_digest(hash) == header->checksum ? TAQUIN_OK
                                                        : refuse(reading, "its checksum is wrong");
}

/* On a failure the image may be left started. */
static taquin_code read_open_file(struct table_reading *reading, int file) {
    struct stat status;
    if (fstat(file, &status) != 0) return refuse(reading, "it cannot be read");
    if (!S_ISREG(status.st_mode)) return refuse(reading, "it is not a regular file");
    if (status.st_size < TABLE_HEADER_BYTES) return refuse(reading, "it is cut short");
    size_t size = (size_t)status.st_size;
    taquin_code code =
        reading->copies ? start_copy(reading, file, size) : start_mapping(reading, file, size);
    if (code != TAQUIN_OK) return code;
    XXH3_state_t *hash = XXH3_createState();
    code = hash ? hash_payload(reading, file, hash) : TAQUIN_OUT_OF_MEMORY;
    XXH3_freeState(hash);
    return code;
}

/* A copied file stays in the page cache on purpose: those pages are clean and unmapped, so they are
 * the first to go under a memory limit, and until then they make the next start a warm one. */
taquin_code table_file_read(struct table_reading *reading) {
    reading->image = (struct table_image){0};
    reading->is_older = false;
    /* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
    int file = open(reading->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return refuse(reading, errno == ENOENT ? "it is missing" : "it cannot be read");
    taquin_code code = read_open_file(reading, file);
    close(file);
    if (code != TAQUIN_OK) {
        pages_free(reading->image.bytes, reading->image.size);
        reading->image = (struct table_image){0};
    } else if (reading->copies) {
        pages_make_read_only(reading->image.bytes, reading->image.size);
    }
    return code;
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
