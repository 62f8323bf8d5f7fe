/* `taquin job`: its help, and the choice of its subcommand. */
#include "cli/cli.h"
#include "cli/job/commands.h"

#include <stdlib.h>

static const struct {
    const char *name;
    int (*run)(const char *path, char **words);
} SUBCOMMANDS[] = {
    {"plan", job_plan}, {"work", job_work}, {"status", job_status}, {"results", job_results}};

static void print_help(void) {
    puts("Usage: taquin job plan DIR [FILE] --shards N [solve's flags]\n"
         "       taquin job work DIR [--shard K]\n"
         "       taquin job status DIR [--json]\n"
         "       taquin job results DIR [--json | --csv [--bom] | --print length|moves]\n\n"
         "Solve a huge file or a hard board in shards, whose work is saved in the folder DIR.\n\n"
         "  plan     Divide the work. FILE, or standard input, holds boards or a batch's lines.\n"
         "           In mode optimal there is no time limit, unless you give one.\n"
         "  work     Do one shard, or all. If it is run again, it goes on where it was.\n"
         "  status   Print the share done, an estimate of the time left, and the bounds so far.\n"
         "  results  Print what solve or batch would have printed.\n");
    flags_describe("shards", "N", "for plan: the number of shards, from 1 to 10000");
    flags_describe("divide_from", "NODES",
                   "for plan: all shards share a proof of more nodes (default 20000000)");
    flags_describe("shard", "K",
                   "for work: from 0 (default: SLURM_ARRAY_TASK_ID, JOB_COMPLETION_INDEX, or all)");
    context_describe_flags();
}

int cli_job(char **words) {
    struct flags flags = {words, false};
    for (struct flag flag; flags_next(&flags, &flag);) {
        if (strcmp(flag.name, "help") != 0) continue;
        print_help();
        return EXIT_SUCCESS;
    }
    for (size_t i = 0; words[0] && i < sizeof SUBCOMMANDS / sizeof *SUBCOMMANDS; i++) {
        if (strcmp(words[0], SUBCOMMANDS[i].name) != 0) continue;
        if (words[1] && *words[1] && *words[1] != '-')
            return SUBCOMMANDS[i].run(words[1], words + 2);
        complain("the job's folder must come first, as in: taquin job %s DIR", words[0]);
        return EXIT_USAGE;
    }
    complain("job needs plan, work, status or results; see taquin job --help");
    return EXIT_USAGE;
}
