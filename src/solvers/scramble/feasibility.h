/* Which lengths and scatters cannot be dealt, and what to ask instead. */
#ifndef TAQUIN_SOLVERS_SCRAMBLE_FEASIBILITY_H
#define TAQUIN_SOLVERS_SCRAMBLE_FEASIBILITY_H

#include "solvers/scramble/scrambler.h"

/* DEAL_EXHAUSTED if no board has the length or scatter wanted, DEAL_TOO_LONG if none could be
 * proven to, and else DEAL_GOING. It needs no search. */
enum deal_state feasibility_check(struct scrambler *scrambler);

/* Writes the advice for a deal of a length or a scatter that has ended short. */
void feasibility_advise(struct scrambler *scrambler, enum deal_state end);

#endif
