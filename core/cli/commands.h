// What toyc can do. Each returns the exit status.
#pragma once

#include "cli/options.h"

int command_emit(const Options *options);
int command_explore(const Options *options);
int command_bisect(const Options *options);
int command_test(const Options *options);
int command_build(const Options *options);
int command_check(const Options *options);
int command_format(const Options *options);

void print_help(Text *out);
// Ours, or those of the options' tool. False after a message.
bool print_passes(Text *out, const Options *options);
// With those of the options' dialects. False after a message.
bool print_ops(Text *out, const Options *options);
void print_rules(Text *out);
void print_processors(Text *out);
