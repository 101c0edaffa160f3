#include "native/processor.h"

#include "platform/machine.h"

#if !TOY_WEB_ASSEMBLY
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#endif

enum { KIB = 1024 };

// LLVM's C interface does not say what a named processor can do, so the facts stand here.
// clang-format off
static const struct {
  const char *names;
  int64_t vector_bytes, vector_registers, l1_kib, l2_kib;
} FAMILIES[] = {
#if defined(__x86_64__)
  {"x86-64 x86-64-v2 generic baseline core2 nehalem westmere",      16, 16, 32, 256},
  {"x86-64-v3 sandybridge ivybridge haswell broadwell skylake",     32, 16, 32, 256},
  {"znver1 znver2 znver3",                                          32, 16, 32, 512},
  {"alderlake raptorlake meteorlake",                               32, 16, 48, 1280},
  {"x86-64-v4 skylake-avx512 cascadelake cooperlake znver4 znver5", 64, 32, 32, 1024},
  {"icelake-client rocketlake",                                     64, 32, 48, 512},
  {"icelake-server tigerlake",                                      64, 32, 48, 1280},
  {"sapphirerapids emeraldrapids graniterapids",                    64, 32, 48, 2048},
#elif defined(__aarch64__)
  {"generic baseline cortex-a53 cortex-a72 cortex-a76",             16, 32, 32, 512},
  {"neoverse-n1 neoverse-n2 neoverse-v1 neoverse-v2",               16, 32, 64, 1024},
  {"apple-m1 apple-m2 apple-m3",                                    16, 32, 128, 2048},
#else
  {"generic baseline",                                              16, 16, 32, 256},
#endif
};
// clang-format on

static Target target_of_family(size_t index) {
  return (Target){FAMILIES[index].vector_bytes, FAMILIES[index].vector_registers,
                  FAMILIES[index].l1_kib * KIB, FAMILIES[index].l2_kib * KIB, machine_core_count()};
}

Processor processor_of_host(void) {
  Target target = target_of_family(0);
#if !TOY_WEB_ASSEMBLY
  char *features = LLVMGetHostCPUFeatures();
  if (strstr(features, "+avx512f")) {
    target.vector_bytes = 64;
    target.vector_registers = 32;
  } else if (strstr(features, "+avx,") || strstr(features, "+avx2")) {
    target.vector_bytes = 32;
  }
  LLVMDisposeMessage(features);
#endif
  target.l1_bytes = MAX(machine_cache_size(1), target.l1_bytes);
  target.l2_bytes = MAX(machine_cache_size(2), target.l2_bytes);
  return (Processor){NULL, target};
}

bool processor_find(const char *name, Processor *processor) {
  if (strcmp(name, "native") == 0) {
    *processor = processor_of_host();
    return true;
  }
  for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
    if (str_is_one_of(str_from(name), FAMILIES[i].names)) {
      bool is_generic = str_is_one_of(str_from(name), "generic baseline");
      *processor = (Processor){is_generic ? "generic" : name, target_of_family(i)};
      return true;
    }
  }
  return false;
}

void processor_list(Text *out) {
  text_add(out, "native");
  for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
    text_printf(out, " %s", FAMILIES[i].names);
}
