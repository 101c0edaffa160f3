// `--input` and `--save`: the entry's arguments and results as NumPy's files.
#pragma once

#include "cli/input.h"
#include "ir/exchange.h"

// Reads the inputs, and has the unit check the entry's call with their shapes. False after a
// message. Either way the exchange must be freed.
bool arrays_open(Exchange *exchange, const Options *options, Input *input);
// After the run. False after a message.
bool arrays_save(const Exchange *exchange, const Options *options);
void arrays_free(Exchange *exchange);
// EXCHANGE_HOOK
void arrays_exchange(Exchange *exchange, int64_t slot, void *address);
