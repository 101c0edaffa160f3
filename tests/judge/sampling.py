"""Samples of IR, and what a reader makes of many of them in one run.

In samples/, a line `%name: type` declares a value, and `%name.b` is a second one of that type.
Any other line starts a sample, which goes on over the indented lines. A sample is the body of a
function whose arguments are the declared values that it uses.
"""

import collections
import itertools
import os
import pathlib
import re
import subprocess
import tempfile

HERE = pathlib.Path(__file__).resolve().parent
MARKER = "// -----\n"
GENERIC = "--mlir-print-op-generic"
VALUE = r"%[\w.$-]+"
STRING = r'"(?:\\.|[^"\\\n])*"'

# `text` is empty if the part was refused. `messages` holds its errors and warnings.
Reading = collections.namedtuple("Reading", "text messages")


class Samples:
    def __init__(self, name):
        text = "".join((HERE / f"samples/{each}.txt").read_text() for each in ("values", name))
        self.types, self.bodies = {}, []
        for entry in re.findall(r"^(?!//)\S.*(?:\n .*)*", text, re.MULTILINE):
            if declaration := re.fullmatch(r"(%\w+): (.*)", entry):
                self.types[declaration[1]] = declaration[2]
            else:
                self.bodies.append(entry)

    def type_of(self, value):
        return self.types.get(value.removesuffix(".b"))

    def arguments(self, body):
        return [value for value in dict.fromkeys(re.findall(VALUE, body)) if self.type_of(value)]

    def function(self, body):
        arguments = ", ".join(f"{value}: {self.type_of(value)}" for value in self.arguments(body))
        return f"func.func @sample({arguments}) {{\n  {body}\n  func.return\n}}\n"

    def functions(self):
        return [self.function(body) for body in self.bodies]

    def generic_bodies(self, judge):
        """The same samples, as the judge prints them in the generic form."""
        bodies = []
        for body, reading in zip(self.bodies, judge.read(self.functions(), GENERIC)):
            assert reading.text, (body, reading.messages)
            lines = re.sub(r" *// .*", "", reading.text).strip().splitlines()[2:-3]
            names = {}
            if arguments := self.arguments(body):
                names = dict(zip(re.findall(VALUE, lines.pop(0)), arguments))
            text = "\n  ".join(line.strip() for line in lines)
            bodies.append(re.sub(VALUE, lambda value: names.get(value[0], value[0]), text))
        return bodies


class Reader:
    """A command that prints each part of a split file, or nothing for a part with an error."""

    def __init__(self, *command, may_crash=False, batch=1000):
        self.command, self.may_crash, self.batch = command, may_crash, batch

    def read(self, parts, *flags):
        """A Reading of each part; None where a reader that may crash does."""
        return [reading for start in range(0, len(parts), self.batch)
                for reading in self.read_file(parts[start:start + self.batch], flags)]

    def read_file(self, parts, flags):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "parts.mlir")
            path.write_text(MARKER.join(parts))
            result = subprocess.run(
                [*self.command, "--split-input-file", *flags, path], capture_output=True, text=True,
                errors="replace", timeout=120,
                env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"})
        assert result.returncode <= 1, result.stderr
        # Past its limit of diagnostics for a file, toyc no longer tells the parts apart.
        is_cut_short = result.returncode < 0 or "diagnostics are not shown" in result.stderr
        if is_cut_short and len(parts) > 1:
            half = len(parts) // 2
            return self.read_file(parts[:half], flags) + self.read_file(parts[half:], flags)
        if result.returncode < 0:
            assert self.may_crash, f"signal {-result.returncode} on\n{parts[0]}{result.stderr}"
            return [None]
        texts = result.stdout.split(MARKER)
        assert len(texts) == len(parts), f"{len(texts)} of {len(parts)} parts:\n{result.stderr}"
        owners = [index for index, part in enumerate(parts) for _ in range(part.count("\n") + 1)]
        readings = [Reading(text.strip() and text, []) for text in texts]
        for line, message in re.findall(r"parts\.mlir:(\d+):\d+: ((?:error|warning): .*)",
                                        result.stderr):
            readings[owners[int(line) - 1]].messages.append(message)
        return readings


def normalized(text):
    """Without comments, and with the values numbered in the order in which they first appear."""
    numbers, names, pending = itertools.count(), {}, set()

    def define(name):
        if name not in pending:
            names[name] = next(numbers)
        pending.discard(name)
        return f"%{names[name]}"

    def rename(match):
        if match["results"]:
            return match["indent"] + ", ".join(
                define((name, index))
                for name, count in re.findall(rf"({VALUE})(?::(\d+))?", match["results"])
                for index in range(int(count or 1)))
        if match["argument"]:
            return define((match["argument"], 0))
        if match["use"]:
            name = (match["use"], int(match["index"] or 0))
            if name not in names:
                names[name] = next(numbers)
                pending.add(name)
            return f"%{names[name]}"
        return "" if match["comment"] else match[0]

    return re.sub(
        rf"{STRING}|(?P<comment> *//.*)|^(?P<indent> *)(?P<results>%[^=\n\"(]*)(?= = )"
        rf"|(?P<argument>{VALUE})(?=: )|(?P<use>{VALUE})(?:#(?P<index>\d+))?",
        rename, text, flags=re.MULTILINE).strip()


class Disagreements:
    """Keeps the shortest example of each kind."""

    def __init__(self):
        self.kinds = collections.defaultdict(list)

    def add(self, kind, source, details):
        self.kinds[kind].append((len(source), source, details))

    def add_refusal(self, who, source, reading):
        message = next((each for each in reading.messages if each.startswith("error")), "")
        gist = re.sub(r"'[^' ]*[\w>]'|\"[^\"]*\"|\d+|(?<=got ).*", "_", message)
        self.add(f"only {who} refuses: {gist}", source, message)

    def compare(self, source, theirs, ours):
        """The verdicts must be the same, and so must the texts."""
        if theirs.text and ours.text:
            lines = itertools.zip_longest(normalized(theirs.text).splitlines(),
                                          normalized(ours.text).splitlines(), fillvalue="")
            if differing := next(((a, b) for a, b in lines if a != b), None):
                name = re.search(r"[a-z]\w*\.[\w.]+|$", differing[0])[0]
                self.add(f"the text differs: {name}", source, "MLIR: %s\ntoyc: %s" % differing)
        elif theirs.text:
            self.add_refusal("toyc", source, ours)
        elif ours.text:
            self.add_refusal("MLIR", source, theirs)

    def assert_none(self):
        if self.kinds:
            raise AssertionError(f"{len(self.kinds)} kinds of disagreement\n" + "".join(
                "\n== {} ({} times)\n{}{}\n".format(kind, len(cases), *min(cases)[1:])
                for kind, cases in sorted(self.kinds.items())))
