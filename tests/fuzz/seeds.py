"""Writes a corpus for each fuzz target, from the project's tests and examples.

usage: seeds.py FOLDER LLVM_FOLDER TOYC
"""

import io
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Iterable

import numpy

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "tests" / folder) for folder in ("judge", "lsp")]
from sampling import Samples  # noqa: E402
from server_seeds import sessions  # noqa: E402

FOLDER, LLVM, TOYC = map(Path, sys.argv[1:])
# Only these of a record's fields are read, and the others would take most of the mutations.
FIELDS = set(re.findall(r"!?\w+", (ROOT / "core/tablegen/digest_write.c").read_text()))


def files(pattern):
    return [path.read_text(errors="replace") for top in ("tests", "docs")
            for path in sorted((ROOT / top).rglob(pattern))]


def records_of(path):
    return json.loads(subprocess.check_output(
        [LLVM / "bin/llvm-tblgen", "--dump-json", ROOT / path, f"-I{(ROOT / path).parent}",
         f"-I{LLVM}/include", f"-I{ROOT}/core/tablegen/include"]))


def pruned(value):
    if isinstance(value, dict):
        return {key: pruned(each) for key, each in value.items()
                if key in FIELDS and each not in (None, "", []) and key != "description"
                and not (key == "kind" and each in ("def", "dag"))}
    return [pruned(each) for each in value] if isinstance(value, list) else value


def part_of(records, names):
    """The JSON of these records, and of those that they refer to."""
    kept = {}
    while names:
        name = names.pop()
        if name not in kept:
            kept[name] = pruned(records[name])
            names += re.findall(r'"def": "([^"]+)"', json.dumps(kept[name]))
    roots = {root: [name for name in records["!instanceof"].get(root, []) if name in kept]
             for root in ("Dialect", "Op", "AttrOrTypeDef", "EnumInfo", "Pattern")}
    return json.dumps({"!instanceof": roots, **kept}, separators=(",", ":"))


def used_in(records, text):
    words = set(re.findall(r"[.<](\w+)", text))
    return [name for name in records["!instanceof"]["Op"] + records["!instanceof"]["AttrOrTypeDef"]
            if records[name].get("opName", records[name].get("mnemonic")) in words
            and not name.startswith("Builtin_")]


def tablegen(lab):
    for text in Samples("lab").functions():
        yield f"{part_of(lab, used_in(lab, text))}\n// MLIR\n{text}"
    for text in Samples("rules").functions():
        ops = used_in(lab, text)
        rules = [name for name in lab["!instanceof"]["Pattern"]
                 if set(re.findall(r"Lab_\w+Op", json.dumps(lab[name]["sourcePattern"]))) <= {*ops}]
        yield f"{part_of(lab, ops + rules)}\n// MLIR\n{text}"


# For each list of fields: what a field's record must mention to get a letter of format.c.
LETTERS = {
    "arguments": "g:VariadicOfVariadic v:Variadic p:'Optional' q:Property u:'UnitAttr' "
                 "y:'SymbolNameAttr' j:DefaultValued c:DenseI32 d:DenseI64 w:OptionalAttr "
                 "i:IntegerAttr a:AttrConstraint k:Lab_Point b:BuildableType o:",
    "results": "s:Variadic t:'Optional' r:", "regions": "z:Variadic x:",
    "successors": "m:Variadic l:",
    "parameters": "L:ArrayRef S:StringRef F:PointType U:Type() J:DefaultValued J:Optional "
                  "T:::Type A:::Attribute I:"}


def formats(lab):
    for text in Samples("lab").functions():
        for record in filter(lambda each: each["assemblyFormat"], map(lab.get, used_in(lab, text))):
            names = {}
            for key, letters in LETTERS.items():
                for value, name in record.get(key, {"args": []})["args"]:
                    about = repr(lab[value["def"]] if isinstance(value, dict) else value)
                    names[name] = next(each[0] + name for each in letters.split()
                                       if each[2:] in about)
            form = re.sub(r"\$(\w+)", lambda name: "$" + names.get(name[1], name[1]),
                          " ".join(record["assemblyFormat"].split()))
            word = record.get("opName", record.get("mnemonic"))
            use = re.sub(rf"([!#]?)lab\.{word}\b",
                         lambda name: {"": "f.op", "!": "!f.type", "#": "#f.attr"}[name[1]], text)
            use = re.sub(r"\w+(?= = )", lambda name: names.get(name[0], name[0]), use)
            yield f"{form}\n// {' '.join('$' + name for name in names.values())}\n{use}"


def logs():
    passes = ["--pass-pipeline=builtin.module(func.func(cse,canonicalize{top-down=true}),inline)"]
    for path in sorted((ROOT / "docs/examples").glob("*.mlir")):
        for command in ([TOYC, "-emit=mlir-llvm", "--mlir-print-ir-after-all"],
                        [LLVM / "bin/mlir-opt", *passes, "--mlir-print-ir-after-all"],
                        [LLVM / "bin/mlir-opt", *passes, "--mlir-print-ir-before-all"]):
            yield subprocess.run([*command, path], capture_output=True).stderr[:3000]
    yield ("\ufeff// *** IR Dump After CSE ***\r\nmodule {\r\n}\r\n\r\n"
           "{-#\n#-}\n\na:1:2: error: b\n"
           "// -----// IR Dump After Name Failed (name) //----- //\nfunc.func private @f()\n")


def projects():
    for text in files("*.py") + files("*.lua") + files("*.md"):
        yield from re.findall(r'\{\s*"(?:td|include|tools?|upstream|version)":[^{}]*\}', text)


def arrays():
    for kind in ("<f8", ">f8", "<f4", "<f2", "<i8", ">i4", "<i2", "u1", "?"):
        for shape in ((), (3,), (2, 3), (2, 1, 2)):
            for order, version in (("C", (1, 0)), ("F", (2, 0))):
                file = io.BytesIO()
                numpy.lib.format.write_array(file, numpy.ones(shape, kind, order), version)
                yield file.getvalue()


def run_lines():
    for text in files("*.mlir") + files("*.toy") + files("*.py") + files("*.md"):
        yield "\n".join(re.findall(r"(?://|#) (?:RUN|(?:RE)?DEFINE):.*", text.replace(r"\n", "\n")))


if __name__ == "__main__":
    lab = records_of("tests/judge/lab/LabOps.td")
    by_target: dict[str, Iterable[str | bytes]] = dict(
        tablegen=tablegen(lab), format=formats(lab), log=logs(), project=projects(),
        npy=arrays(), run_line=run_lines(), toy=files("*.toy"), server=sessions(),
        mlir=[part for text in files("*.mlir") for part in text.split("// -----\n")])
    for target, seeds in by_target.items():
        (FOLDER / target).mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(each for each in dict.fromkeys(seeds) if each):
            (FOLDER / target / str(number)).write_bytes(
                seed if isinstance(seed, bytes) else seed.encode())
