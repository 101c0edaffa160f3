// What a function, call or global says of how it meets other code. To drop any of it would change
// where values are passed, or who sees them.
#include "dialects/function_like.h"
#include "dialects/llvm.h"
#include "native/translator.h"

static void add_attribute(LLVMValueRef holder, unsigned index, LLVMAttributeRef attribute) {
  if (LLVMIsAFunction(holder))
    LLVMAddAttributeAtIndex(holder, index, attribute);
  else
    LLVMAddCallSiteAttribute(holder, index, attribute);
}

// The other attributes only allow optimizations.
static void translate_value_attrs(Translator *self, const Op *op, LLVMValueRef holder,
                                  unsigned index, NamedAttrs attrs) {
  VEC_EACH (attr, &attrs) {
    if (!str_starts_with(str_from(attr->name), "llvm."))
      continue;
    Str name = str_from(attr->name + strlen("llvm."));
    const Attr *value = attr->value;
    if (str_is_one_of(name, "byval sret byref inalloca") && value->kind == ATTR_TYPE)
      add_attribute(holder, index,
                    LLVMCreateTypeAttribute(self->native->context,
                                            LLVMGetEnumAttributeKindForName(name.data, name.length),
                                            translate_type(self, op, value->type)));
    else if (str_is_one_of(name, "signext zeroext inreg nest"))
      add_attribute(holder, index, translator_attribute(self, name.data, 0));
    else if (str_is(name, "align") && value->kind == ATTR_INTEGER && value->number.integer > 0 &&
             value->number.integer <= INT32_MAX &&
             __builtin_popcountll((uint64_t)value->number.integer) == 1)
      add_attribute(holder, index,
                    translator_attribute(self, name.data, (uint64_t)value->number.integer));
  }
}

static void translate_signature(Translator *self, const Op *op, LLVMValueRef holder, size_t count) {
  for (size_t i = 0; op_attr(op, "arg_attrs") && i < count; i++)
    translate_value_attrs(self, op, holder, (unsigned)i + 1, signature_attrs(op, "arg_attrs", i));
  translate_value_attrs(self, op, holder, LLVMAttributeReturnIndex,
                        signature_attrs(op, "res_attrs", 0));
}

static unsigned convention_of(Translator *self, const Op *function) {
  enum { TAIL_CONVENTION = 18 }; // the C interface has no name for it
  static const struct {
    const char *name;
    unsigned number;
  } CONVENTIONS[] = {
      {"fastcc", LLVMFastCallConv},
      {"coldcc", LLVMColdCallConv},
      {"cc_10", LLVMGHCCallConv},
      {"preserve_mostcc", LLVMPreserveMostCallConv},
      {"preserve_allcc", LLVMPreserveAllCallConv},
      {"swiftcc", LLVMSwiftCallConv},
      {"tailcc", TAIL_CONVENTION},
#if defined(__x86_64__)
      {"x86_64_sysvcc", LLVMX8664SysVCallConv},
      {"win64cc", LLVMWin64CallConv},
      {"x86_vectorcallcc", LLVMX86VectorCallCallConv},
      {"x86_regcallcc", LLVMX86RegCallCallConv},
#endif
  };
  Str name = attr_info_case(&LLVM_CONVENTION, op_attr(function, "CConv"));
  for (size_t i = 0; i < COUNT_OF(CONVENTIONS); i++)
    if (str_is(name, CONVENTIONS[i].name))
      return CONVENTIONS[i].number;
  if (name.length && !str_is(name, "ccc"))
    translator_fail(self, function, "this processor has no calling convention '%.*s'",
                    STR_ARG(name));
  return LLVMCCallConv;
}

void translate_function_conventions(Translator *self, const Op *op, LLVMValueRef function) {
  LLVMSetFunctionCallConv(function, convention_of(self, op));
  translate_signature(self, op, function, function_type(op)->members.count);
}

// A call that differed from its callee would have no meaning, so it takes over what that says.
void translate_call_conventions(Translator *self, const Op *op, const Op *callee,
                                LLVMValueRef call) {
  LLVMSetInstructionCallConv(call, convention_of(self, callee));
  translate_signature(self, callee, call, function_type(callee)->members.count);
  translate_signature(self, op, call, op->operand_count);
  const Attr *tail = op_attr(op, "TailCallKind");
  if (tail && str_is(tail->string, "musttail"))
    LLVMSetTailCallKind(call, LLVMTailCallKindMustTail);
}

void translate_linkage(const Op *op, LLVMValueRef symbol, bool is_local) {
  enum { HIDDEN = 1, PROTECTED = 2 };
  Str linkage = llvm_linkage(op);
  bool may_repeat = str_is_one_of(linkage, "weak weak_odr linkonce linkonce_odr common "
                                           "available_externally");
  LLVMSetLinkage(symbol, is_local                         ? LLVMInternalLinkage
                         : str_is(linkage, "extern_weak") ? LLVMExternalWeakLinkage
                         : may_repeat                     ? LLVMWeakAnyLinkage
                                                          : LLVMExternalLinkage);
  int64_t visibility = is_local ? 0 : op_integer_attr(op, "visibility_", 0);
  if (visibility == HIDDEN || visibility == PROTECTED)
    LLVMSetVisibility(symbol,
                      visibility == HIDDEN ? LLVMHiddenVisibility : LLVMProtectedVisibility);
}

// Code that is loaded by ORC has no thread-local storage of its own. There such a global holds the
// initial value, and the C compiler's library keeps a copy of it for each thread.
LLVMValueRef translate_emulated_address(Translator *self, LLVMValueRef initial) {
  LLVMModuleRef module = self->native->module;
  LLVMTypeRef pointer = LLVMTypeOf(initial), word = LLVMInt64TypeInContext(self->native->context);
  LLVMValueRef control = map_get_pointer(&self->globals, initial);
  if (!control) {
    uint64_t size =
        LLVMABISizeOfType(LLVMGetModuleDataLayout(module), LLVMGlobalGetValueType(initial));
    LLVMValueRef fields[] = {LLVMConstInt(word, size, false),
                             LLVMConstInt(word, LLVMGetAlignment(initial), false),
                             LLVMConstNull(pointer), initial};
    LLVMValueRef value =
        LLVMConstStructInContext(self->native->context, fields, COUNT_OF(fields), false);
    control = LLVMAddGlobal(module, LLVMTypeOf(value), "");
    LLVMSetInitializer(control, value);
    LLVMSetLinkage(control, LLVMInternalLinkage);
    map_put_pointer(&self->globals, initial, control);
  }
  const char *name = "__emutls_get_address";
  LLVMTypeRef type = LLVMFunctionType(pointer, &pointer, 1, false);
  LLVMValueRef function = LLVMGetNamedFunction(module, name);
  self->native->needs_compiler_library = true;
  return LLVMBuildCall2(self->builder, type,
                        function ? function : LLVMAddFunction(module, name, type), &control, 1, "");
}
