// What the file of a dialect needs. A dialect's header lists its ops once, as `NAME_OPS(X)`.
#pragma once

#include "ir/builder.h"

#define DECLARE_OP(name) extern const OpInfo name;
#define OP_ADDRESS(name) &name,
#define OP_TABLE(list) ((const OpInfo *const[]){list(OP_ADDRESS) NULL})

// Formats that many ops share.
#define FORMAT_CONSTANT "$attrs $constant(value)"
#define FORMAT_CAST " $operand$flags$attrs : $type(0) to $result"
#define FORMAT_TERMINATOR "$attrs$typed_operands"
#define FORMAT_CALL " $symbol(callee)($operands)$attrs : $signature"
#define FORMAT_PRINT " $operand$attrs : $type(0)"

// A context that knows every dialect.
Context *dialects_new_context(void);
