#include "app/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 512 };

/* The first two numbers in a file's first line. "max" and a missing file leave zeros. */
struct number_pair {
    long long first, second;
};

static struct number_pair read_numbers(const char *folder, const char *name) {
    char path[PATH_MAX + LINE_BYTES];
    char line[LINE_BYTES] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file && !fgets(line, sizeof line, file)) line[0] = '\0';
    if (file) fclose(file);
    char *rest = line + strcspn(line, "-0123456789");
    if (strncmp(line, "max", 3) == 0) return (struct number_pair){0};
    long long first = strtoll(rest, &rest, 10);
    return (struct number_pair){first, strtoll(rest, NULL, 10)};
}

static void lower_cores(struct machine *machine, long long quota, long long period) {
    if (quota <= 0 || period <= 0) return;
    long long cores = (quota + period - 1) / period;
    if (cores < machine->cores) machine->cores = (int)cores;
}

static void lower_memory(struct machine *machine, long long bytes) {
    if (bytes > 0 && bytes < machine->memory_bytes) machine->memory_bytes = bytes;
}

/* Each of these applies the limits that one control group's folder sets. */
typedef void limit_reader(struct machine *machine, const char *folder);

static void read_version_2(struct machine *machine, const char *folder) {
    struct number_pair cpu = read_numbers(folder, "cpu.max");
    lower_cores(machine, cpu.first, cpu.second);
    lower_memory(machine, read_numbers(folder, "memory.max").first);
    /* Above this one the kernel does not kill a process, but it stalls it. */
    lower_memory(machine, read_numbers(folder, "memory.high").first);
}

static void read_version_1_cpu(struct machine *machine, const char *folder) {
    lower_cores(machine, read_numbers(folder, "cpu.cfs_quota_us").first,
                read_numbers(folder, "cpu.cfs_period_us").first);
}

static void read_version_1_memory(struct machine *machine, const char *folder) {
    lower_memory(machine, read_numbers(folder, "memory.limit_in_bytes").first);
}

/* A limit may be set on the group or on any above it. */
static void read_groups(struct machine *machine, const char *root, const char *hierarchy,
                        const char *group, limit_reader *read_limits) {
    char folder[PATH_MAX];
    int top_bytes = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s", root, hierarchy);
    snprintf(folder + top_bytes, sizeof folder - (size_t)top_bytes, "%s", group);
    for (char *end = strchr(folder, '\0'); end; end = strrchr(folder + top_bytes, '/')) {
        *end = '\0';
        read_limits(machine, folder);
    }
}

/* A line of /proc/self/cgroup is "ID:CONTROLLER,CONTROLLER:GROUP". In version 1 each controller has
 * a group of its own; version 2 names none. */
static void read_membership(struct machine *machine, const char *root, char *line) {
    strsep(&line, ":");
    char *controllers = strsep(&line, ":");
    const char *group = strsep(&line, "\n");
    if (!group) return;
    if (!*controllers) read_groups(machine, root, "", group, read_version_2);
    while (controllers) {
        const char *name = strsep(&controllers, ",");
        if (strcmp(name, "cpu") == 0) read_groups(machine, root, "/cpu", group, read_version_1_cpu);
        if (strcmp(name, "memory") == 0)
            read_groups(machine, root, "/memory", group, read_version_1_memory);
    }
}

struct machine machine_measure(const char *root) {
    cpu_set_t allowed;
    bool is_known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    struct machine machine = {is_known ? CPU_COUNT(&allowed) : 1, MACHINE_UNLIMITED};
    /* Its first line is the installed memory, in KiB. */
    lower_memory(&machine, 1024 * read_numbers(root, "proc/meminfo").first);
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    while (file && fgets(line, LINE_BYTES, file)) read_membership(&machine, root, line);
    if (file) fclose(file);
    return machine;
}
