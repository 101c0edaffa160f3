// Guesses at what would mend a diagnostic. actions.c tries each before it is offered.
#pragma once

#include "ide/place.h"

Actions fixes_guess(const Unit *unit, Arena *arena, const Diagnostic *diagnostic);
