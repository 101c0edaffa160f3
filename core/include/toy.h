/* libtoy: checks Toy and MLIR text as it is edited, and shows what the passes make of it.
 *
 * Places are byte offsets into the text. Strings that the library returns end in a NUL. A document
 * may be used by one thread at a time; different documents share nothing. When memory runs out,
 * the process ends. */
#ifndef TOY_H
#define TOY_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ToyDocument ToyDocument;
typedef struct ToyStages ToyStages;

typedef enum { TOY_LANGUAGE_TOY, TOY_LANGUAGE_MLIR } ToyLanguage;

typedef struct {
  int is_error;     /* or else a warning */
  const char *code; /* such as "shape-mismatch" */
  const char *message;
  size_t start, end;   /* the end is exclusive */
  size_t line, column; /* of the start, from 1; the column counts characters */
} ToyDiagnostic;

const char *toy_version(void);

/* Copies the text. Mistakes in it become diagnostics, so this does not fail. */
ToyDocument *toy_document_new(ToyLanguage language, const char *text, size_t length);
void toy_document_delete(ToyDocument *document);
/* Replaces the bytes from `start` to `end`. Returns 0, or -1 if they are not within the text, or
 * if it is longer than 64 MiB before or after. */
int toy_document_edit(ToyDocument *document, size_t start, size_t end, const char *text,
                      size_t length);

/* What the next two return is valid until the document is edited or deleted. */

/* The diagnostics in the order of the text; NULL past the last. */
const ToyDiagnostic *toy_document_diagnostic(ToyDocument *document, size_t index);
/* The type of the name or expression at an offset, such as "tensor<2x3xf64>"; NULL if there is
 * none. In a generic function, that of its first instance. */
const char *toy_document_type_at(ToyDocument *document, size_t offset);

/* Runs passes on a copy of the document's IR: those that `pipeline` names, as in "inline,cse", or
 * for NULL the standard pipeline down to the llvm dialect, tuned for no particular processor.
 * Returns NULL if `pipeline` names an unknown pass. The result is independent of the document. */
ToyStages *toy_stages_new(ToyDocument *document, const char *pipeline, int optimize);
void toy_stages_delete(ToyStages *stages);
/* Stage 0 is "input"; then comes one for each pass. NULL past the last. */
const char *toy_stages_name(const ToyStages *stages, size_t index);
/* The IR as MLIR text. NULL past the last stage, and for one that failed. */
const char *toy_stages_text(const ToyStages *stages, size_t index);
/* Why the last stage failed; NULL if it did not. */
const char *toy_stages_error(const ToyStages *stages);

#ifdef __cplusplus
}
#endif

#endif
