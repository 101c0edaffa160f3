#include "cli/output.h"

#include "platform/file.h"

#include <errno.h>
#include <unistd.h>

// Replacing the file behind /dev/stdout would lose what `>>` is appending to.
static bool is_standard_output(const char *path) {
  return !path || str_is_one_of(str_from(path), "- /dev/stdout /dev/fd/1");
}

bool output_is_safe(const Options *options) {
  const char *outputs[] = {options->output, options->header};
  if (outputs[0] && outputs[1] && file_is_same_place(outputs[0], outputs[1]))
    return complain("-o and --header both name '%s'", outputs[0]);
  VEC_EACH (path, &options->inputs)
    if (!is_standard_output(options->output) && file_is_same(options->output, *path))
      return complain("'%s' is an --input, and would be overwritten", *path);
  VEC_EACH (path, &options->saves)
    if (!is_standard_output(options->output) && file_is_same_place(options->output, *path))
      return complain("-o and --save both name '%s'", *path);
  for (size_t i = 0; i < COUNT_OF(outputs); i++)
    VEC_EACH (file, &options->files)
      if (!is_standard_output(outputs[i]) &&
          file_is_same(outputs[i], strcmp(*file, "-") == 0 ? "/dev/stdin" : *file))
        return complain("'%s' is the input, and would be overwritten", outputs[i]);
  return true;
}

bool output_write(const char *path, Str data, bool is_executable) {
  bool is_stdout = is_standard_output(path);
  if (is_stdout ? file_write_all(STDOUT_FILENO, data) : file_replace(path, data, is_executable))
    return true;
  return is_stdout ? complain("cannot write to standard output: %s", strerror(errno))
                   : complain("cannot write '%s': %s", path, strerror(errno));
}
