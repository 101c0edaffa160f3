#include "cli/runner_library.h"

#include "cli/runner_printers.h"
#include "passes/pass.h"
#include "runner_text.h"

static bool may_be_built_in(const Op *op) {
  return op_has_trait(op, OP_FUNCTION) && !op_body(op) &&
         !str_is_one_of(symbol_name(op),
                        "printf dprintf fflush exit malloc aligned_alloc free toyrt_parallel_for");
}

// Each declaration gets a copy, under its own spelling. The originals leave the module.
static bool keep_wanted(Module *library, const Module *program) {
  Builder builder = builder_new(library);
  Map offered = {0};
  EACH_OP (op, builder.block) {
    if (op_has_trait(op, OP_FUNCTION) && op_body(op) && !symbol_is_private(op)) {
      map_put(&offered, runner_name_key(builder.arena, symbol_name(op)), op);
      rewrite_move(&builder, op, ARENA_NEW(builder.arena, Block), NULL);
    }
  }
  bool is_needed = false;
  EACH_OP (declaration, op_body(program->root)) {
    const Op *function =
        may_be_built_in(declaration)
            ? map_get(&offered, runner_name_key(builder.arena, symbol_name(declaration)))
            : NULL;
    if (!function)
      continue;
    Map mapping = {0};
    rewrite_set_attr(&builder, build_clone(&builder, function, &mapping), "sym_name",
                     op_attr(declaration, "sym_name"));
    map_free(&mapping);
    is_needed = true;
  }
  map_free(&offered);
  return is_needed;
}

RunnerLibrary runner_library_for(const Module *program) {
  RunnerLibrary self = {0};
  bool has_candidate = false;
  EACH_OP (op, op_body(program->root))
    has_candidate |= may_be_built_in(op);
  if (!has_candidate)
    return self;
  Text source = {0};
  text_add(&source, RUNNER_MLIR);
  runner_printers_write(&source, program->root);
  self.document = document_new(program->context->registry, LANGUAGE_MLIR, text_str(&source));
  text_free(&source);
  document_update(self.document);
  self.module = document_module(self.document, 0);
  Diagnostics diagnostics = {0};
  PassSettings options = {0};
  if (!keep_wanted(self.module, program) ||
      !pass_run((PassCall){.pass = &SYMBOL_DCE}, self.module, &options, &diagnostics) ||
      !pass_run((PassCall){.pass = &LOWER_TO_LLVM}, self.module, &options, &diagnostics)) {
    module_delete(self.module);
    self.module = NULL;
  }
  diagnostics_free(&diagnostics);
  return self;
}

void runner_library_free(RunnerLibrary *self) {
  module_delete(self->module);
  if (self->document)
    document_delete(self->document);
}
