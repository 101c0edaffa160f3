// Runs a compiled program in this process, and sees that what it printed gets out however it ends.
#pragma once

// A crash ends the process with a message and status 1. A request to end does so by its signal.
void call_guarded(int (*entry)(void));
