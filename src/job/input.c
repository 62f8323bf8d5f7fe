#include "job/input.h"

#include "app/encoding.h"
#include "app/flags.h"
#include "job/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* A reader polls at least once a piece. Dropping the pages takes time for each page table of the
 * mapping, so a larger text has more polls between two sweeps. */
enum { PIECE_BYTES = 32 << 10, LEAST_POLLS_A_SWEEP = 64, BYTES_FOR_A_FURTHER_POLL = 16 << 20 };

/* The stop hook of the input's budget. It never stops. */
static bool sweep(void *context) {
    struct mapped_input *input = context;
    if (++input->polls < LEAST_POLLS_A_SWEEP + input->text.bytes / BYTES_FOR_A_FURTHER_POLL)
        return false;
    input->polls = 0;
    /* The file keeps the text, so a page that is needed again comes back by itself. */
    madvise((void *)input->text.start, input->text.bytes, MADV_DONTNEED);
    return false;
}

uint64_t input_checksum(struct mapped_input *input) {
    uint64_t checksum = 0;
    for (size_t done = 0; done < input->text.bytes; done += PIECE_BYTES) {
        size_t left = input->text.bytes - done;
        checksum = XXH3_64bits_withSeed(input->text.start + done,
                                        left < PIECE_BYTES ? left : PIECE_BYTES, checksum);
        sweep(input);
    }
    return checksum;
}

/* Returns 0 or an errno value. */
static int map_file(struct mapped_input *input, int file, bool keeps_changes) {
    struct stat status;
    if (fstat(file, &status) != 0) return errno;
    size_t bytes = (size_t)status.st_size;
    /* The file goes over the start of a zeroed mapping, which has room for the final 0. */
    int access = PROT_READ | PROT_WRITE;
    void *text = mmap(NULL, bytes + 1, access, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (text == MAP_FAILED) return errno;
    input->text = (struct span){text, bytes};
    int sharing = keeps_changes ? MAP_SHARED : MAP_PRIVATE | MAP_NORESERVE;
    bool is_mapped =
        bytes == 0 || mmap(text, bytes, access, sharing | MAP_FIXED, file, 0) != MAP_FAILED;
    return is_mapped ? 0 : errno;
}

bool input_map(struct mapped_input *input, const char *path, bool keeps_changes) {
    *input = (struct mapped_input){.budget = TAQUIN_BUDGET_INIT};
    input->budget.should_stop = sweep;
    input->budget.context = input;
    if (!path) return complain("out of memory");
    int file = open(path, (keeps_changes ? O_RDWR : O_RDONLY) | O_CLOEXEC | O_NONBLOCK);
    int cause = file < 0 ? errno : map_file(input, file, keeps_changes);
    if (file >= 0) close(file);
    return cause == 0 || complain("cannot read %s: %s", path, strerror(cause));
}

bool input_map_checked(struct mapped_input *input, const char *path, uint64_t checksum) {
    return input_map(input, path, false) &&
           (input_checksum(input) == checksum || folder_report_damage(path));
}

void input_unmap(struct mapped_input *input) {
    if (input->text.start) munmap((void *)input->text.start, input->text.bytes + 1);
    input->text = (struct span){0};
}

static bool close_written(FILE *file, const char *path) {
    bool is_good = file && fflush(file) == 0 && !ferror(file);
    int cause = errno;
    if (file && fclose(file) != 0 && is_good) {
        is_good = false;
        cause = errno;
    }
    return is_good || complain("cannot write %s: %s", path, strerror(cause));
}

static bool copy_input(const char *path) {
    FILE *file = fopen(path, "wbxe");
    char block[PIECE_BYTES];
    for (size_t got = 0; file && (got = fread(block, 1, sizeof block, stdin)) > 0;)
        if (fwrite(block, 1, got, file) != got) break;
    if (!ferror(stdin)) return close_written(file, path);
    complain("cannot read the input: %s", strerror(errno));
    if (file) fclose(file);
    return false;
}

struct converting {
    struct mapped_input raw;
    FILE *file;
};

static bool put_converted(void *context, const char *text, size_t bytes) {
    struct converting *converting = context;
    sweep(&converting->raw);
    return sink_put(text_sink_of_file(converting->file), text, bytes);
}

/* The raw text stays mapped while the converted one takes its name. */
static bool convert_file(const char *path, const char *encoding) {
    struct converting converting;
    bool is_good = input_map(&converting.raw, path, false);
    converting.file = is_good && unlink(path) == 0 ? fopen(path, "wbxe") : NULL;
    struct conversion conversion = {.outcome = CONVERTED};
    if (converting.file)
        conversion = encoding_convert_into(encoding, converting.raw.text,
                                           (struct text_sink){put_converted, &converting});
    is_good = is_good && close_written(converting.file, path) &&
              (conversion.outcome == CONVERTED || complain("%s", conversion.message));
    input_unmap(&converting.raw);
    return is_good;
}

bool input_store(const char *path, const char *encoding) {
    if (!path) return complain("out of memory");
    return copy_input(path) &&
           (!encoding_needs_converting(encoding) || convert_file(path, encoding));
}
