/* The lines that tell a user of a table's build, where no progress bar can be drawn. */
#ifndef TAQUIN_APP_BUILD_REPORT_H
#define TAQUIN_APP_BUILD_REPORT_H

#include "core/sink.h"

/* It starts zeroed. */
struct build_report {
    int reported_tenths;
};

/* Takes the arguments of the tables' hook on_progress. At the start of a build, and after each
 * further fifth of it, this writes one line, without its end, and returns true. */
bool build_report_line(struct build_report *report, const char *folder, const char *name,
                       double fraction, struct text_sink out);

#endif
