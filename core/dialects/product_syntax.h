// Each tutorial spells its matrix product in a way of its own. All are read, for every dialect.
#pragma once

#include "ir/op.h"

void product_read(Reader *reader, Draft *draft);
