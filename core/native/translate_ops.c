// An op of the llvm dialect is one instruction.
#include "dialects/arith.h"
#include "dialects/llvm.h"
#include "native/translator.h"

typedef struct {
  Translator *translator;
  LLVMBuilderRef builder;
  const Op *op;
  LLVMValueRef *operands;
  LLVMTypeRef type; // of the result, if there is one
  int opcode;
} Site;

typedef struct {
  const OpInfo *op;
  LLVMValueRef (*translate)(const Site *site);
  int opcode; // an LLVMOpcode, where the function needs one
} Translation;

unsigned op_alignment(const Op *op) {
  int64_t alignment = op_integer_attr(op, "alignment", 0);
  return alignment > 0 && alignment <= INT32_MAX && !(alignment & (alignment - 1))
             ? (unsigned)alignment
             : 0;
}

static LLVMValueRef binary(const Site *site) {
  return LLVMBuildBinOp(site->builder, (LLVMOpcode)site->opcode, site->operands[0],
                        site->operands[1], "");
}

static LLVMValueRef cast(const Site *site) {
  return LLVMBuildCast(site->builder, (LLVMOpcode)site->opcode, site->operands[0], site->type, "");
}

static LLVMValueRef negate(const Site *site) {
  return LLVMBuildFNeg(site->builder, site->operands[0], "");
}

static LLVMValueRef compare(const Site *site) {
  static const LLVMIntPredicate PREDICATES[] = {LLVMIntEQ,  LLVMIntNE,  LLVMIntSLT, LLVMIntSLE,
                                                LLVMIntSGT, LLVMIntSGE, LLVMIntULT, LLVMIntULE,
                                                LLVMIntUGT, LLVMIntUGE};
  // For floats, MLIR's order differs from LLVM's only in where `uno` stands.
  int64_t predicate = op_integer_attr(site->op, "predicate", 0);
  LLVMValueRef a = site->operands[0], b = site->operands[1];
  if (site->opcode == LLVMICmp)
    return LLVMBuildICmp(site->builder, PREDICATES[predicate], a, b, "");
  predicate = predicate == CMP_UNO ? LLVMRealUNO
                                   : predicate + (predicate >= CMP_UEQ && predicate < CMP_UNO);
  return LLVMBuildFCmp(site->builder, (LLVMRealPredicate)predicate, a, b, "");
}

static LLVMValueRef choose(const Site *site) {
  return LLVMBuildSelect(site->builder, site->operands[0], site->operands[1], site->operands[2],
                         "");
}

static LLVMValueRef constant(const Site *site) {
  const Op *op = site->op;
  if (op_is(op, &LLVM_CONSTANT))
    return translate_constant(site->translator, op, op_attr(op, "value"), op_result(op)->type);
  return op_is(op, &LLVM_ZERO)    ? LLVMConstNull(site->type)
         : op_is(op, &LLVM_UNDEF) ? LLVMGetUndef(site->type)
                                  : LLVMGetPoison(site->type);
}

static LLVMValueRef address(const Site *site) {
  Translator *translator = site->translator;
  LLVMValueRef symbol = translator_symbol(translator, site->op);
  const Op *definition = symbol_table_find(&translator->symbols, symbol_referenced(site->op));
  return translator->native->options.runs_in_process && op_attr(definition, "thread_local_")
             ? translate_emulated_address(translator, symbol)
             : symbol;
}

static LLVMTypeRef element_type(const Site *site) {
  return translate_type(site->translator, site->op, op_attr(site->op, "elem_type")->type);
}

static LLVMValueRef access(const Site *site) {
  LLVMValueRef first = site->operands[0];
  LLVMValueRef result = site->opcode == LLVMLoad
                            ? LLVMBuildLoad2(site->builder, site->type, first, "")
                        : site->opcode == LLVMStore
                            ? LLVMBuildStore(site->builder, first, site->operands[1])
                            : LLVMBuildArrayAlloca(site->builder, element_type(site), first, "");
  if (op_alignment(site->op))
    LLVMSetAlignment(result, op_alignment(site->op));
  if (op_attr(site->op, "volatile_") && site->opcode != LLVMAlloca)
    LLVMSetVolatile(result, true);
  return result;
}

static LLVMValueRef i32(const Site *site, int64_t value) {
  return LLVMConstInt(LLVMInt32TypeInContext(site->translator->native->context), (uint32_t)value,
                      false);
}

static LLVMValueRef *new_values(const Site *site, size_t count) {
  return ARENA_ARRAY(&site->translator->native->arena, LLVMValueRef, count);
}

static LLVMValueRef element_pointer(const Site *site) {
  const Attr *list = op_attr(site->op, "rawConstantIndices");
  LLVMValueRef *indices = new_values(site, list->count);
  for (size_t i = 0, next = 1; i < list->count; i++)
    indices[i] = list->integers[i] == LLVM_DYNAMIC_INDEX ? site->operands[next++]
                                                         : i32(site, list->integers[i]);
  return LLVMBuildGEP2(site->builder, element_type(site), site->operands[0], indices,
                       (unsigned)list->count, "");
}

// LLVM's C interface takes one index at a time.
static LLVMValueRef member(const Site *site) {
  const Attr *position = op_attr(site->op, "position");
  bool inserts = site->opcode == LLVMInsertValue;
  LLVMValueRef *path = new_values(site, position->count + 1);
  path[0] = site->operands[0];
  for (size_t i = 0; i < position->count - inserts; i++)
    path[i + 1] =
        LLVMBuildExtractValue(site->builder, path[i], (unsigned)position->integers[i], "");
  LLVMValueRef result = inserts ? site->operands[1] : path[position->count];
  for (size_t i = position->count; inserts && i--;)
    result =
        LLVMBuildInsertValue(site->builder, path[i], result, (unsigned)position->integers[i], "");
  return result;
}

static LLVMValueRef lane(const Site *site) {
  LLVMValueRef *operands = site->operands;
  return site->opcode == LLVMInsertElement
             ? LLVMBuildInsertElement(site->builder, operands[0], operands[1], operands[2], "")
             : LLVMBuildExtractElement(site->builder, operands[0], operands[1], "");
}

static LLVMValueRef shuffle(const Site *site) {
  const Attr *mask = op_attr(site->op, "mask");
  LLVMValueRef *lanes = new_values(site, mask->count);
  for (size_t i = 0; i < mask->count; i++)
    lanes[i] = i32(site, MAX(mask->integers[i], 0));
  return LLVMBuildShuffleVector(site->builder, site->operands[0], site->operands[1],
                                LLVMConstVector(lanes, (unsigned)mask->count), "");
}

static LLVMValueRef call(const Site *site) {
  Translator *translator = site->translator;
  const Op *callee = symbol_table_callee(&translator->symbols, site->op);
  LLVMValueRef result = LLVMBuildCall2(site->builder, translate_function_type(translator, callee),
                                       translator_symbol(translator, site->op), site->operands,
                                       site->op->operand_count, "");
  translate_call_conventions(translator, site->op, callee, result);
  return result;
}

// `llvm.intr.NAME` is `llvm.NAME`.
static unsigned intrinsic_id(Translator *translator, const Op *op) {
  if (!str_starts_with(str_from(op->info->name), "llvm.intr."))
    return 0;
  const char *name =
      arena_printf(&translator->native->arena, "llvm.%s", op->info->name + strlen("llvm.intr."));
  return LLVMLookupIntrinsicID(name, strlen(name));
}

static LLVMValueRef declare_intrinsic(const Site *site, LLVMTypeRef *overloads, size_t count) {
  return LLVMGetIntrinsicDeclaration(site->translator->native->module,
                                     intrinsic_id(site->translator, site->op), overloads, count);
}

static LLVMValueRef call_intrinsic(const Site *site, LLVMValueRef function,
                                   LLVMValueRef *arguments) {
  return LLVMBuildCall2(site->builder, LLVMGlobalGetValueType(function), function, arguments,
                        LLVMCountParams(function), "");
}

// One that ends with a flag which permits poison, such as `ctlz`, is given false.
static LLVMValueRef intrinsic(const Site *site) {
  size_t count = site->op->operand_count;
  LLVMTypeRef type = count ? LLVMTypeOf(site->operands[count - 1]) : site->type;
  LLVMValueRef *arguments = new_values(site, count + 1);
  for (size_t i = 0; i < count; i++)
    arguments[i] = site->operands[i];
  arguments[count] = LLVMConstNull(LLVMInt1TypeInContext(site->translator->native->context));
  return call_intrinsic(site, declare_intrinsic(site, &type, 1), arguments);
}

// Before LLVM 22 the alignment was an argument, after the pointer.
static LLVMValueRef masked_access(const Site *site) {
  unsigned pointer = !site->type;
  LLVMValueRef *operands = site->operands;
  LLVMTypeRef overloads[] = {site->type ? site->type : LLVMTypeOf(operands[0]),
                             LLVMTypeOf(operands[pointer])};
  LLVMValueRef function = declare_intrinsic(site, overloads, COUNT_OF(overloads));
  bool has_argument = LLVMCountParams(function) == 4;
  unsigned alignment = MAX(op_alignment(site->op), 1);
  LLVMValueRef arguments[4];
  for (size_t i = 0, count = 0; i < 3; i++) {
    arguments[count++] = i < site->op->operand_count ? operands[i] : LLVMGetPoison(site->type);
    if (i == pointer && has_argument)
      arguments[count++] = i32(site, alignment);
  }
  LLVMValueRef result = call_intrinsic(site, function, arguments);
  if (!has_argument)
    LLVMAddCallSiteAttribute(result, pointer + 1,
                             translator_attribute(site->translator, "align", alignment));
  return result;
}

static LLVMValueRef copy(const Site *site) {
  return LLVMBuildMemCpy(site->builder, site->operands[0], 1, site->operands[1], 1,
                         site->operands[2]);
}

static LLVMValueRef prefetch(const Site *site) {
  LLVMValueRef arguments[] = {site->operands[0], i32(site, op_integer_attr(site->op, "rw", 0)),
                              i32(site, op_integer_attr(site->op, "hint", 0)),
                              i32(site, op_integer_attr(site->op, "cache", 0))};
  return call_intrinsic(site, declare_intrinsic(site, &(LLVMTypeRef){LLVMTypeOf(arguments[0])}, 1),
                        arguments);
}

static LLVMValueRef leave(const Site *site) {
  if (op_is(site->op, &LLVM_UNREACHABLE))
    return LLVMBuildUnreachable(site->builder);
  if (site->op->operand_count)
    return LLVMBuildRet(site->builder, site->operands[0]);
  LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(site->builder));
  LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  return LLVMGetTypeKind(result) == LLVMVoidTypeKind
             ? LLVMBuildRetVoid(site->builder)
             : LLVMBuildRet(site->builder, LLVMConstNull(result));
}

// A block's arguments are phis. Two edges to one block would be the same to them, so the second
// goes through a block of its own.
static LLVMBasicBlockRef edge(const Site *site, size_t index) {
  Translator *translator = site->translator;
  const Block *target = site->op->successors[index];
  LLVMBasicBlockRef from = LLVMGetInsertBlock(site->builder),
                    to = map_get_pointer(&translator->blocks, target), own = from;
  if (index && target == site->op->successors[0] && target->arguments.count) {
    own = LLVMInsertBasicBlockInContext(translator->native->context, to, "");
    LLVMPositionBuilderAtEnd(site->builder, own);
    LLVMBuildBr(site->builder, to);
    LLVMPositionBuilderAtEnd(site->builder, from);
  }
  LLVMValueRef *arguments = site->operands + op_successor_operands(site->op, index).first;
  for (size_t i = 0; i < target->arguments.count; i++)
    LLVMAddIncoming(translator->values[block_argument(target, i)->id], &arguments[i], &own, 1);
  return own == from ? to : own;
}

static LLVMValueRef branch(const Site *site) {
  LLVMBasicBlockRef first = edge(site, 0);
  return site->op->successor_count == 1
             ? LLVMBuildBr(site->builder, first)
             : LLVMBuildCondBr(site->builder, site->operands[0], first, edge(site, 1));
}

// Any op that is not listed is an intrinsic with one overloaded type.
static const Translation TRANSLATIONS[] = {
    {&LLVM_ADD, binary, LLVMAdd},
    {&LLVM_SUB, binary, LLVMSub},
    {&LLVM_MUL, binary, LLVMMul},
    {&LLVM_SDIV, binary, LLVMSDiv},
    {&LLVM_UDIV, binary, LLVMUDiv},
    {&LLVM_SREM, binary, LLVMSRem},
    {&LLVM_UREM, binary, LLVMURem},
    {&LLVM_AND, binary, LLVMAnd},
    {&LLVM_OR, binary, LLVMOr},
    {&LLVM_XOR, binary, LLVMXor},
    {&LLVM_SHL, binary, LLVMShl},
    {&LLVM_ASHR, binary, LLVMAShr},
    {&LLVM_LSHR, binary, LLVMLShr},
    {&LLVM_FADD, binary, LLVMFAdd},
    {&LLVM_FSUB, binary, LLVMFSub},
    {&LLVM_FMUL, binary, LLVMFMul},
    {&LLVM_FDIV, binary, LLVMFDiv},
    {&LLVM_FREM, binary, LLVMFRem},
    {&LLVM_SEXT, cast, LLVMSExt},
    {&LLVM_ZEXT, cast, LLVMZExt},
    {&LLVM_TRUNC, cast, LLVMTrunc},
    {&LLVM_FPEXT, cast, LLVMFPExt},
    {&LLVM_FPTRUNC, cast, LLVMFPTrunc},
    {&LLVM_SITOFP, cast, LLVMSIToFP},
    {&LLVM_UITOFP, cast, LLVMUIToFP},
    {&LLVM_FPTOSI, cast, LLVMFPToSI},
    {&LLVM_FPTOUI, cast, LLVMFPToUI},
    {&LLVM_PTRTOINT, cast, LLVMPtrToInt},
    {&LLVM_INTTOPTR, cast, LLVMIntToPtr},
    {&LLVM_BITCAST, cast, LLVMBitCast},
    {&LLVM_ICMP, compare, LLVMICmp},
    {&LLVM_FCMP, compare, LLVMFCmp},
    {&LLVM_LOAD, access, LLVMLoad},
    {&LLVM_STORE, access, LLVMStore},
    {&LLVM_ALLOCA, access, LLVMAlloca},
    {&LLVM_EXTRACTVALUE, member, LLVMExtractValue},
    {&LLVM_INSERTVALUE, member, LLVMInsertValue},
    {&LLVM_EXTRACTELEMENT, lane, LLVMExtractElement},
    {&LLVM_INSERTELEMENT, lane, LLVMInsertElement},
    {&LLVM_FNEG, .translate = negate},
    {&LLVM_SELECT, .translate = choose},
    {&LLVM_CONSTANT, .translate = constant},
    {&LLVM_ZERO, .translate = constant},
    {&LLVM_UNDEF, .translate = constant},
    {&LLVM_POISON, .translate = constant},
    {&LLVM_ADDRESSOF, .translate = address},
    {&LLVM_GETELEMENTPTR, .translate = element_pointer},
    {&LLVM_SHUFFLEVECTOR, .translate = shuffle},
    {&LLVM_CALL, .translate = call},
    {&LLVM_MASKED_LOAD, .translate = masked_access},
    {&LLVM_MASKED_STORE, .translate = masked_access},
    {&LLVM_MEMCPY, .translate = copy},
    {&LLVM_PREFETCH, .translate = prefetch},
    {&LLVM_RETURN, .translate = leave},
    {&LLVM_UNREACHABLE, .translate = leave},
    {&LLVM_BR, .translate = branch},
    {&LLVM_COND_BR, .translate = branch},
};

void translator_learn_ops(Translator *self) {
  for (size_t i = 0; i < COUNT_OF(TRANSLATIONS); i++)
    map_put_pointer(&self->translations, TRANSLATIONS[i].op, &TRANSLATIONS[i]);
}

void translate_op(Translator *self, const Op *op) {
  static const Translation INTRINSIC = {.translate = intrinsic};
  const Translation *translation = map_get_pointer(&self->translations, op->info);
  if (!translation && !op_has_trait(op, OP_FOREIGN) && intrinsic_id(self, op))
    translation = &INTRINSIC;
  if (!translation) {
    translator_fail(self, op, "this version of LLVM has no such instruction");
    return;
  }
  Site site = {self, self->builder, op, .opcode = translation->opcode};
  site.operands = new_values(&site, op->operand_count);
  for (size_t i = 0; i < op->operand_count; i++)
    site.operands[i] = self->values[op_operand(op, i)->id];
  site.type = op->result_count ? translate_type(self, op, op_result(op)->type) : NULL;
  if (op_attr(op, "elem_type"))
    element_type(&site);
  if (self->failed)
    return;
  lines_enter_op(self, op);
  LLVMValueRef result = translation->translate(&site);
  if (op->result_count)
    self->values[op_result(op)->id] = result;
}
