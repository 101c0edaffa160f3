"""Random edits of the kinds that people make, on the project's examples."""

import re

from lsp_client import ROOT

PIECES = [*"{}()[]<>,;.=+-*#%@^!:\"", " ", "\n", "\r\n", "\r", "\0", "é", "🙂", "；", "// -----\n",
          "def ", "var ", "struct ", "return", "module {\n", "func.func @f() {\n", "1", "2x", "->"]

# A long function is parsed again only in part.
LONG_FUNCTION = "def f(x) { return x * 2; }\ndef main() {\n  var v0 = [[1, 2]];\n%s}\n" % "".join(
    f"  var v{i + 1} = f(v{i}) + [[1, 2]];  # {'step ' * 30}\n" for i in range(50)
)


def examples():
    """Pairs of a language and a text."""
    paths = sorted((ROOT / "docs/examples").glob("*.toy"))
    paths += sorted((ROOT / "docs/examples").glob("*.mlir"))
    found = [(path.suffix[1:], path.read_text()) for path in paths]
    tiny = (ROOT / "docs/examples/tiny.mlir").read_text()
    found.append(("mlir", f"module {{\n{tiny}{tiny.replace('@main', '@other')}}}\n"))
    return found + [("toy", LONG_FUNCTION)]


def outside_line_end(text, offset):
    """The protocol has no position between the CR and the LF."""
    return offset - (text[max(offset - 1, 0):offset + 1] == "\r\n")


def random_offset(random, text):
    return outside_line_end(text, random.randint(0, len(text)))


def random_edit(random, text):
    """A start, an end and their replacement."""
    start = end = random_offset(random, text)
    words = list(re.finditer(r"\w+", text))
    digits = list(re.finditer(r"\d", text))
    lines = list(re.finditer(r"[^\r\n]*(?:\r\n|\r|\n)", text))
    kind = random.randrange(7)
    if kind == 0 and words:
        return *random.choice(words).span(), random.choice(words).group()
    if kind == 1 and digits:
        return *random.choice(digits).span(), str(random.randint(1, 4))
    if kind == 2 and lines:
        return *random.choice(lines).span(), ""
    if kind == 3 and lines:
        start = random.choice(lines).start()
        return start, start, random.choice(lines).group()
    if kind == 4:
        end = outside_line_end(text, min(len(text), start + random.choice([1, 1, 3, 200])))
        return start, end, ""
    return start, end, random.choice(PIECES)
