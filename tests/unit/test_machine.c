#include "app/memory.h"
#include "http/settings.h"
#include "unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *const TREES[][4][2] = {
    {{"proc/self/cgroup", "0::/pod/box\n"},
     {"sys/fs/cgroup/pod/box/cpu.max", "50000 100000\n"},
     {"sys/fs/cgroup/pod/box/memory.max", "max\n"},
     {"sys/fs/cgroup/pod/memory.max", "536870912\n"}},
    {{"proc/self/cgroup", "5:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n"},
     {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n"},
     {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
     {"sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912\n"}},
    {{"proc/self/cgroup", "0::/service\n"},
     {"sys/fs/cgroup/service/cpu.max", "100000 100000\n"},
     {"sys/fs/cgroup/service/memory.max", "1073741824\n"},
     {"sys/fs/cgroup/service/memory.high", "536870912\n"}},
    /* Another's memory group has the name of this process's CPU group. */
    {{"proc/self/cgroup", "5:memory:/mine\n3:cpu,cpuacct:/other\n2:cpuset:/other\n"},
     {"sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1000000\n"},
     {"sys/fs/cgroup/memory/mine/memory.limit_in_bytes", "536870912\n"},
     {"proc/meminfo", "MemTotal:        2000000 kB\n"}},
};

START_TEST(both_versions_of_control_groups_are_read) {
    char root[] = "/tmp/taquin-cgroup-XXXXXX";
    char paths[4][128];
    ck_assert_ptr_nonnull(mkdtemp(root));
    ck_assert_int_eq(machine_measure(root).memory_bytes, MACHINE_UNLIMITED);
    for (int i = 0; i < 4; i++) {
        snprintf(paths[i], sizeof paths[i], "%s/%s", root, TREES[_i][i][0]);
        for (char *slash = paths[i] + sizeof root; (slash = strchr(slash, '/')); *slash++ = '/') {
            *slash = '\0';
            mkdir(paths[i], 0700);
        }
        FILE *file = fopen(paths[i], "w");
        fputs(TREES[_i][i][1], file);
        fclose(file);
    }
    struct machine machine = machine_measure(root);
    for (int i = 0; i < 4; i++)
        while (strlen(paths[i]) >= strlen(root) && remove(paths[i]) == 0)
            *strrchr(paths[i], '/') = '\0';
    if (_i < 3) ck_assert_int_eq(machine.cores, 1);
    ck_assert_int_eq(machine.memory_bytes, 512 << 20);
}
END_TEST

/* The sum of docs/operations.md. */
START_TEST(the_defaults_fit_the_memory_limit) {
    int64_t limit = (INT64_C(512) << 20 << _i) + (_i == 0 ? 64 << 20 : 0);
    struct settings settings;
    ck_assert_int_eq(settings_read(&settings, "serve", (char *[]){NULL}), SETTINGS_GO_ON);
    int64_t capacity = (int64_t)settings_fit(&settings, (struct machine){_i < 2 ? 2 : 16, limit});
    int64_t jobs = 3 * settings.workers + settings.queue;
    int64_t unbooked = (88 << 20) + settings.max_connections * (32 << 10) + jobs * (640 << 10);
    ck_assert_int_le(capacity + unbooked, limit);
    if (_i == 0) return;
    /* From the shipped 1 GiB on, no documented limit is lowered, and the largest body can be read.
     */
    ck_assert(settings.queue == 256 && settings.max_connections == 4096 && settings.workers >= 2);
    ck_assert_int_eq(settings.max_large_body_bytes, 64 << 20);
    struct memory memory = {.capacity = (uint64_t)capacity};
    memory_set_tables(&memory, DEFAULT_TABLE_BYTES, 0);
    ck_assert_uint_ge(memory_largest_block(&memory),
                      (64 << 20) + api_memory_for(api_size_of_text(64 << 20)));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, both_versions_of_control_groups_are_read, 0, 4);
    tcase_add_loop_test(tests, the_defaults_fit_the_memory_limit, 0, 6);
}
