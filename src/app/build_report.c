#include "app/build_report.h"

enum { TENTHS_BETWEEN_LINES = 2 };

bool build_report_line(struct build_report *report, const char *folder, const char *name,
                       double fraction, struct text_sink out) {
    int tenths = (int)(10 * fraction);
    bool is_further = fraction < 1 && tenths >= report->reported_tenths + TENTHS_BETWEEN_LINES;
    if (fraction > 0 && !is_further) return false;
    report->reported_tenths = tenths;
    sink_printf(out, "building the table %s", name);
    if (is_further) return sink_printf(out, ": %d%%", 10 * tenths);
    return sink_puts(out, " in ") && sink_puts(out, folder);
}
