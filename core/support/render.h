// Diagnostics as a terminal shows them.
#pragma once

#include "support/diagnostic.h"

typedef struct {
  const Source *source;
  const char *path;
  bool colour;
} RenderOptions;

// Adds `file:line:col: error: message [code]`, the marked source line, and the notes likewise.
void render_diagnostic(Text *out, const Diagnostic *diagnostic, const RenderOptions *options);
