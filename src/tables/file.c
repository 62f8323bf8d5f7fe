#include "tables/file.h"

#include "runtime/pages.h"
#include "runtime/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* A draft that has not changed for this long was left by a process that was killed. */
enum { ABANDONED_DRAFT_S = 3600 };
/* Small enough to be still in the processor's cache when it is hashed after copying. */
enum { CHUNK_BYTES = 256 << 10 };
enum { SYNCED_BYTES = 8 << 20 };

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

uint64_t table_image_checksum(const struct table_image *image) {
    return ((const struct header *)image->bytes)->checksum;
}

char *table_file_path(const char *folder, const char *name, const char *suffix) {
    char *path = NULL;
    if (asprintf(&path, "%s/%s.v%d.table%s", folder, name, TABLE_FORMAT_VERSION, suffix) < 0)
        return NULL;
    return path;
}

uint64_t table_file_stamp(const char *path, uint64_t *size) {
    struct stat status;
    if (!PLATFORM_HAS_FILES || stat(path, &status) != 0) return 0;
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

/* A definition's first line starts with the size and metric served, as in "5x5 single tiles". */
static bool serves_same_boards(const struct header *header, const struct table_identity *identity) {
    const char *tiles = strstr(identity->definition, " tiles ");
    return tiles && memcmp(header->definition, identity->definition,
                           (size_t)(tiles - identity->definition)) == 0;
}

/* TAQUIN_OK when a file of `size` bytes with this header may be the table wanted. */
static taquin_code check_header(struct table_reading *reading, const struct header *header,
                                size_t size) {
    const struct table_identity *identity = reading->identity;
    if (memcmp(header->magic, MAGIC, sizeof MAGIC) != 0)
        return refuse(reading, "it is not a table file");
    if (header->version != TABLE_FORMAT_VERSION)
        return refuse(reading, "it has another format version");
    bool is_current =
        header->payload_bytes == identity->payload_bytes &&
        memcmp(header->definition, identity->definition, sizeof header->definition) == 0;
    if (!is_current && !serves_same_boards(header, identity))
        return refuse(reading, "it holds another table");
    if (size - sizeof *header < header->payload_bytes) return refuse(reading, "it is cut short");
    if (size - sizeof *header > header->payload_bytes) return refuse(reading, "it is too long");
    if (is_current) return TAQUIN_OK;
    reading->fault = "it holds another release's patterns";
    return TAQUIN_OUTDATED_TABLE;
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

/* Copies the payload into the image, and compares its checksum with the header's. */
static taquin_code copy_payload(struct table_reading *reading, int file, XXH3_state_t *hash) {
    const struct table_image *image = &reading->image;
    XXH3_64bits_reset(hash);
    for (size_t done = TABLE_HEADER_BYTES; done < image->size; done += CHUNK_BYTES) {
        if (budget_poll(reading->budget, 0)) return TAQUIN_STOPPED;
        size_t count = image->size - done < CHUNK_BYTES ? image->size - done : CHUNK_BYTES;
        const char *fault = read_fully(file, image->bytes + done, count);
        if (fault) return refuse(reading, fault);
        XXH3_64bits_update(hash, image->bytes + done, count);
    }
    const struct header *header = (const struct header *)image->bytes;
    if (XXH3_64bits_digest(hash) == header->checksum) return TAQUIN_OK;
    return refuse(reading, "its checksum is wrong");
}

/* On a failure the image may be left allocated. */
static taquin_code read_open_file(struct table_reading *reading, int file) {
    struct stat status;
    if (fstat(file, &status) != 0) return refuse(reading, "it cannot be read");
    if (!S_ISREG(status.st_mode)) return refuse(reading, "it is not a regular file");
    if (status.st_size < TABLE_HEADER_BYTES) return refuse(reading, "it is cut short");
    size_t size = (size_t)status.st_size;
    struct header header;
    const char *fault = read_fully(file, &header, sizeof header);
    taquin_code code = fault ? refuse(reading, fault) : check_header(reading, &header, size);
    if (code != TAQUIN_OK) return code;
    reading->image = (struct table_image){pages_allocate(size), size};
    if (!reading->image.bytes) return TAQUIN_OUT_OF_MEMORY;
    memcpy(reading->image.bytes, &header, sizeof header);
    XXH3_state_t *hash = XXH3_createState();
    code = hash ? copy_payload(reading, file, hash) : TAQUIN_OUT_OF_MEMORY;
    XXH3_freeState(hash);
    return code;
}

/* The file stays in the page cache on purpose: those pages are clean and unmapped, so they are the
 * first to go under a memory limit, and until then they make the next start a warm one. */
taquin_code table_file_read(struct table_reading *reading) {
    reading->image = (struct table_image){0};
    if (!PLATFORM_HAS_FILES) return refuse(reading, "it is missing");
    /* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
    int file = open(reading->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return refuse(reading, errno == ENOENT ? "it is missing" : "it cannot be read");
    taquin_code code = read_open_file(reading, file);
    close(file);
    if (code == TAQUIN_OK) {
        pages_make_read_only(reading->image.bytes, reading->image.size);
    } else {
        pages_free(reading->image.bytes, reading->image.size);
        reading->image = (struct table_image){0};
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

/* True too if the file system has no locks. */
static bool try_locking(void *lock) {
    return flock(*(int *)lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

int table_file_lock(const char *folder, const char *name, struct budget *budget) {
    char *path = PLATFORM_HAS_FILES ? table_file_path(folder, name, ".lock") : NULL;
    if (!path) return -1;
    make_folders_above(path);
    /* On NFS, an exclusive lock needs a descriptor that is open for writing. */
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    free(path);
    if (lock >= 0) budget_await(budget, try_locking, &lock);
    return lock;
}

void table_file_unlock(int lock) {
    if (lock < 0) return;
    /* Closing alone would leave the lock to any child that the process has forked meanwhile. */
    flock(lock, LOCK_UN);
    close(lock);
}

bool table_folder_is_writable(const char *folder) {
    return PLATFORM_HAS_FILES && (access(folder, W_OK) == 0 || errno == ENOENT);
}

static void remove_abandoned_drafts(const char *folder, const char *name) {
    char *pattern = table_file_path(folder, name, "*.tmp");
    glob_t drafts = {0};
    if (pattern) glob(pattern, GLOB_NOSORT, NULL, &drafts);
    for (size_t i = 0; i < drafts.gl_pathc; i++) {
        struct stat status;
        bool is_abandoned = stat(drafts.gl_pathv[i], &status) == 0 &&
                            time(NULL) - status.st_mtime > ABANDONED_DRAFT_S;
        if (is_abandoned) unlink(drafts.gl_pathv[i]);
    }
    globfree(&drafts);
    free(pattern);
}

/* A name that no other process has, on this host or another. NULL when out of memory. */
static char *draft_path(const char *folder, const char *name) {
    char suffix[64];
    snprintf(suffix, sizeof suffix, ".%d-%" PRIx64 ".tmp", (int)getpid(), clock_now_ns());
    return table_file_path(folder, name, suffix);
}

/* Returns 0 or an errno value. */
static int write_piece(FILE *file, const uint8_t *bytes, size_t count) {
    bool is_written =
        fwrite(bytes, 1, count, file) == count && fflush(file) == 0 && fdatasync(fileno(file)) == 0;
    return is_written ? 0 : errno;
}

/* Each piece is synced by itself, since one sync of a large file could not be stopped for seconds.
 * On NFS, a write's error may show only at the sync or at close. */
static int write_synced(const char *path, const struct table_image *image, struct budget *budget) {
    FILE *file = fopen(path, "wbxe");
    if (!file) return errno;
    int cause = 0;
    for (size_t done = 0; cause == 0 && done < image->size; done += SYNCED_BYTES) {
        size_t count = image->size - done < SYNCED_BYTES ? image->size - done : SYNCED_BYTES;
        cause = budget_poll(budget, 0) ? ECANCELED : write_piece(file, image->bytes + done, count);
    }
    return fclose(file) != 0 && cause == 0 ? errno : cause;
}

/* On NFS, a rename that has succeeded may still report that the draft is missing. */
static int publish(const char *draft, const char *path) {
    if (rename(draft, path) == 0) return 0;
    int cause = errno;
    return cause == ENOENT && access(path, F_OK) == 0 ? 0 : cause;
}

int table_file_write(const char *folder, const char *name, const struct table_image *image,
                     struct budget *budget) {
    if (!PLATFORM_HAS_FILES) return EROFS;
    /* Writing past this limit would raise SIGXFSZ, which by default kills the process. */
    struct rlimit file_size;
    if (getrlimit(RLIMIT_FSIZE, &file_size) == 0 && image->size > file_size.rlim_cur) return EFBIG;
    remove_abandoned_drafts(folder, name);
    char *path = table_file_path(folder, name, "");
    char *draft = draft_path(folder, name);
    int cause = path && draft ? write_synced(draft, image, budget) : ENOMEM;
    if (cause == 0) cause = publish(draft, path);
    if (cause != 0 && draft) unlink(draft);
    free(path);
    free(draft);
    return cause;
}
