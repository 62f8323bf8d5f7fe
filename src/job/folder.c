#include "job/folder.h"

#include "api/json.h"
#include "app/flags.h"
#include "core/array.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>

enum { ALL_PIECES_BYTES = 4 << 20, LEAST_PIECE_BYTES = 2 << 10 };
/* The checksum is the manifest's last member, and covers all the bytes before this text. */
static const char CHECKSUM_KEY[] = ",\"checksum\":";

char *folder_file(const struct job_folder *folder, const char *format, ...) {
    char name[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    char *path = NULL;
    return asprintf(&path, "%s/%s", folder->path, name) < 0 ? NULL : path;
}

size_t folder_piece_bytes(const struct job_folder *folder) {
    size_t bytes = USUAL_PIECE_BYTES;
    while (bytes > LEAST_PIECE_BYTES && bytes * folder->shards > ALL_PIECES_BYTES) bytes /= 2;
    return bytes;
}

bool folder_report_damage(const char *path) {
    if (!path) return complain("out of memory");
    return complain("%s is missing or damaged, or belongs to another job; put it back from a copy, "
                    "or plan the job again",
                    path);
}

void folder_free(struct job_folder *folder) {
    for (char **flag = folder->flags; *flag; flag++) free(*flag);
}

bool file_list_find(struct file_list *list, char *folder_path, const char *prefix) {
    *list = (struct file_list){0};
    if (!folder_path) return complain("out of memory");
    DIR *listing = opendir(folder_path);
    bool is_good =
        listing || errno == ENOENT || complain("cannot read %s: %s", folder_path, strerror(errno));
    for (const struct dirent *entry; is_good && listing && (entry = readdir(listing));) {
        if (strncmp(entry->d_name, prefix, strlen(prefix)) != 0) continue;
        is_good = (ARRAY_RESERVE(list->paths, list->capacity, list->count + 1) &&
                   asprintf(&list->paths[list->count], "%s/%s", folder_path, entry->d_name) >= 0) ||
                  complain("out of memory");
        list->count += is_good;
    }
    if (listing) closedir(listing);
    free(folder_path);
    return is_good;
}

void file_list_free(struct file_list *list) {
    for (size_t i = 0; i < list->count; i++) free(list->paths[i]);
    free(list->paths);
    *list = (struct file_list){0};
}

/* ---- The manifest ---------------------------------------------------------------------------- */

static void write_hex(struct writer *writer, const char *key, uint64_t number) {
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, number);
    write_string(writer, key, digits);
}

static void write_manifest(struct writer *writer, const struct job_folder *folder) {
    write_open(writer, NULL, '{');
    write_integer(writer, "format", JOB_FORMAT_VERSION);
    write_string(writer, "taquin", folder->version);
    write_hex(writer, "id", folder->id);
    write_integer(writer, "shards", (int64_t)folder->shards);
    write_integer(writer, "tasks", (int64_t)folder->tasks);
    write_integer(writer, "proofs", (int64_t)folder->proofs);
    write_boolean(writer, "batch", folder->is_batch);
    write_hex(writer, "input", folder->input_checksum);
    write_open(writer, "flags", '[');
    for (char *const *flag = folder->flags; *flag; flag++) write_string(writer, NULL, *flag);
    write_close(writer, ']');
    write_open(writer, "tables", '{');
    for (size_t i = 0; i < folder->table_count; i++)
        write_hex(writer, folder->tables[i].name, folder->tables[i].checksum);
    write_close(writer, '}');
    if (!writer_failed(writer))
        write_hex(writer, "checksum", XXH3_64bits(writer->text, writer->bytes));
    write_close(writer, '}');
}

bool folder_write(const struct job_folder *folder) {
    /* No file of the plan may be lost in a crash after the manifest says that it is complete. */
    int top = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool is_synced = top >= 0 && syncfs(top) == 0;
    if (!is_synced) complain("cannot write %s: %s", folder->path, strerror(errno));
    if (top >= 0) close(top);
    struct writer writer = {0};
    write_manifest(&writer, folder);
    /* It is written as a journal is, but has no seal in front. */
    struct journal file = {.path = folder_file(folder, "job.json")};
    file.pending.lacks_memory = writer_failed(&writer);
    sink_put(text_sink_of_buffer(&file.pending), writer.text, writer.bytes);
    sink_puts(text_sink_of_buffer(&file.pending), "\n");
    bool is_written = is_synced && journal_write(&file, true);
    journal_free(&file);
    free(writer.text);
    return is_written;
}

static const cJSON *member(const cJSON *json, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(json, key);
}

static const char *text_of(const cJSON *item) {
    return cJSON_IsString(item) ? item->valuestring : "";
}

static uint64_t hex_of(const cJSON *item) {
    return strtoull(text_of(item), NULL, 16);
}

static size_t count_of(const cJSON *item) {
    bool is_count = cJSON_IsNumber(item) && item->valuedouble >= 0 && item->valuedouble < 1e15;
    return is_count ? (size_t)item->valuedouble : 0;
}

/* False if the values are out of their bounds, or when out of memory. */
static bool take_manifest(struct job_folder *folder, const cJSON *json) {
    snprintf(folder->version, sizeof folder->version, "%s", text_of(member(json, "taquin")));
    folder->id = hex_of(member(json, "id"));
    folder->shards = count_of(member(json, "shards"));
    folder->tasks = count_of(member(json, "tasks"));
    folder->proofs = count_of(member(json, "proofs"));
    folder->is_batch = cJSON_IsTrue(member(json, "batch"));
    folder->input_checksum = hex_of(member(json, "input"));
    const cJSON *item = NULL;
    size_t flags = 0;
    cJSON_ArrayForEach (item, member(json, "flags")) {
        if (flags == MAX_JOB_FLAGS) return false;
        folder->flags[flags] = strdup(text_of(item));
        if (!folder->flags[flags++]) return false;
    }
    cJSON_ArrayForEach (item, member(json, "tables")) {
        if (folder->table_count == MAX_JOB_TABLES || !item->string) return false;
        struct job_table *table = &folder->tables[folder->table_count++];
        snprintf(table->name, sizeof table->name, "%s", item->string);
        table->checksum = hex_of(item);
    }
    return folder->shards >= 1 && folder->shards <= MAX_SHARDS && folder->proofs <= folder->tasks;
}

static bool parse_manifest(struct job_folder *folder, const char *path, struct span text) {
    struct api_problem problem;
    cJSON *json = json_parse_object(text, NULL, NULL, &problem);
    size_t format = count_of(member(json, "format"));
    /* Inside a JSON string, the key's quotes would be escaped. */
    const char *end = json ? strstr(text.start, CHECKSUM_KEY) : NULL;
    folder->checksum = hex_of(member(json, "checksum"));
    bool is_good = false;
    if (format > JOB_FORMAT_VERSION)
        complain("%s has the job format %zu, which needs a later version of taquin", folder->path,
                 format);
    else
        is_good = (end && XXH3_64bits(text.start, (size_t)(end - text.start)) == folder->checksum &&
                   take_manifest(folder, json)) ||
                  folder_report_damage(path);
    cJSON_Delete(json);
    return is_good;
}

bool folder_read(struct job_folder *folder) {
    char *path = folder_file(folder, "job.json");
    if (!path) return complain("out of memory");
    FILE *file = fopen(path, "re");
    char *text = NULL;
    size_t room = 0;
    ssize_t bytes = file ? getline(&text, &room, file) : 0;
    bool is_good = false;
    if (file)
        is_good =
            parse_manifest(folder, path, bytes > 0 ? (struct span){text, (size_t)bytes} : SPAN(""));
    else if (errno == ENOENT)
        complain("%s holds no planned job; make one with taquin job plan", folder->path);
    else
        complain("cannot read %s: %s", path, strerror(errno));
    if (file) fclose(file);
    free(text);
    free(path);
    return is_good;
}
