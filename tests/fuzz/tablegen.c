// libFuzzer target: dialects from TableGen. The input is the JSON of llvm-tblgen, or a bundle.
// After a line `// MLIR` comes a text that uses its dialects.
#include "loaded.h"
#include "mutator.h"
#include "tablegen/digest.h"

// Every line is a record, which the reader finds by its number.
static void check_digest(Str text) {
  Digest digest = digest_open(text);
  for (size_t line = 0; line < digest.lines.count; line++) {
    cJSON *reference = cJSON_CreateNumber((double)line);
    CHECK(cJSON_IsObject(digest_record(&digest, reference)));
    cJSON_Delete(reference);
  }
  digest_close(&digest);
}

static void check_bundle(const Bundle *bundle) {
  Text written = {0}, again = {0};
  bundle_write(&written, bundle, true);
  Bundle copy = bundle_read(text_str(&written));
  bundle_write(&again, &copy, true);
  CHECK(bundle_hash(&copy) == bundle_hash(bundle) &&
        str_equal(text_str(&again), text_str(&written)));
  bundle_free(&copy);
  text_free(&written);
  text_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str text = {(const char *)data, size};
  Str records = str_slice(text, 0, str_find(text, "\n// MLIR\n"));
  Text digest = {0};
  Bundle bundle = {0};
  Words files = {(const char *[]){"/a/LabOps.td"}, .count = 1};
  if (digest_write(&digest, records, files)) {
    check_digest(text_str(&digest));
    arena_push(&bundle.arena, &bundle.parts, (BundlePart){.digest = text_str(&digest)});
  } else {
    bundle = bundle_read(records);
  }
  check_bundle(&bundle);
  Library *library = library_new(&bundle);
  // A library borrows nothing, and the sanitizer would tell.
  bundle_free(&bundle);
  text_free(&digest);
  VEC_EACH (dialect, &library->dialects) {
    Coverage coverage = dialect->coverage;
    CHECK(coverage.declarative <= coverage.ops && coverage.evaluated <= coverage.conditions);
  }
  use_library(library, str_after(text, records.length));
  library_delete(library);
  if (failed_checks)
    abort();
  return 0;
}
