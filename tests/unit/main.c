#include "unit/unit.h"

#include <errno.h>
#include <stdlib.h>

/* Only a hang should trip this, even under a sanitizer on a busy machine. */
enum { TIMEOUT_S = 300 };

int main(void) {
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TIMEOUT_S);
    add_tests(tests);
    Suite *suite = suite_create(program_invocation_short_name);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
