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
    ck_assert_int_eq(machine.cores, 1);
    ck_assert_int_eq(machine.memory_bytes, 512 << 20);
}
END_TEST

START_TEST(the_defaults_fit_the_memory_limit) {
    int64_t limit_mb = 512 << _i;
    struct settings settings = {0};
    settings_fit(&settings, (struct machine){16, limit_mb << 20});
    ck_assert(settings.workers >= 1 && settings.workers <= 16);
    ck_assert_int_le(410 + 2 * settings.workers * settings.search_memory_mb +
                         settings.buffer_memory_mb,
                     limit_mb);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, both_versions_of_control_groups_are_read, 0, 2);
    tcase_add_loop_test(tests, the_defaults_fit_the_memory_limit, 0, 6);
}
