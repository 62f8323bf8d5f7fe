/* The meter's slow paths: polling the budget, and halting. */
#include "text/meter.h"

#include "core/error.h"

enum { WORK_BETWEEN_POLLS = 1 << 15 };

void meter_start(struct meter *meter, const taquin_budget *limits) {
    *meter = (struct meter){.next_check = WORK_BETWEEN_POLLS, .limits = limits};
}

bool meter_check(struct meter *meter) {
    if (meter->is_stopped) return false;
    if (meter->limits && meter->is_long) {
        if (!meter->is_timing) budget_start(&meter->budget, meter->limits, TAQUIN_UNLIMITED);
        meter->is_timing = true;
        meter->is_stopped = budget_poll(&meter->budget, 0);
        if (meter->is_stopped) return false;
    }
    meter->next_check = meter->spent + WORK_BETWEEN_POLLS;
    return true;
}

bool meter_fail(taquin_error *error) {
    return error_set(error, TAQUIN_STOPPED, NULL, "stopped before the text was read");
}
