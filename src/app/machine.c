#include "app/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LINE_BYTES = 512 };

/* Reads up to two numbers; "max" and a missing file leave zeros. */
static void read_numbers(const char *root, const char *controller, const char *group,
                         const char *name, long long numbers[2]) {
    char path[PATH_MAX];
    char line[LINE_BYTES] = "";
    snprintf(path, sizeof path, "%s/sys/fs/cgroup%s%s/%s", root, controller, group, name);
    FILE *file = fopen(path, "re");
    if (file && !fgets(line, sizeof line, file)) line[0] = '\0';
    if (file) fclose(file);
    char *rest = NULL;
    numbers[0] = strtoll(line, &rest, 10);
    numbers[1] = strtoll(rest, NULL, 10);
}

static void lower_cores(struct machine *machine, long long quota, long long period) {
    if (quota > 0 && period > 0 && (quota + period - 1) / period < machine->cores)
        machine->cores = (int)((quota + period - 1) / period);
}

static void lower_memory(struct machine *machine, long long bytes) {
    if (bytes > 0 && bytes < machine->memory_bytes) machine->memory_bytes = bytes;
}

/* A limit may be set on the group or on any above it. */
static void apply_groups(struct machine *machine, const char *root, char *group) {
    for (char *slash = group + strlen(group); slash; slash = strrchr(group, '/')) {
        *slash = '\0';
        long long first[2];
        long long second[2];
        read_numbers(root, "", group, "cpu.max", first);
        lower_cores(machine, first[0], first[1]);
        read_numbers(root, "/cpu", group, "cpu.cfs_quota_us", first);
        read_numbers(root, "/cpu", group, "cpu.cfs_period_us", second);
        lower_cores(machine, first[0], second[0]);
        read_numbers(root, "", group, "memory.max", first);
        lower_memory(machine, first[0]);
        read_numbers(root, "/memory", group, "memory.limit_in_bytes", first);
        lower_memory(machine, first[0]);
    }
}

struct machine machine_measure(const char *root) {
    cpu_set_t allowed;
    bool is_known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    struct machine machine = {is_known ? CPU_COUNT(&allowed) : 1, MACHINE_UNLIMITED};
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    while (file && fgets(line, LINE_BYTES, file)) {
        line[strcspn(line, "\n")] = '\0';
        bool is_relevant = strstr(line, "::") || strstr(line, "cpu,") || strstr(line, "cpu:") ||
                           strstr(line, "memory");
        if (is_relevant && strchr(line, '/')) apply_groups(&machine, root, strchr(line, '/'));
    }
    if (file) fclose(file);
    return machine;
}

int64_t machine_now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t machine_now_ms(void) {
    return machine_now_us() / 1000;
}
