"""Runs toyc and MLIR's own tools, and calls what toyc builds.

TOY_SEEDS=FIRST-LAST replaces each test's few seeds, for a long run or to repeat a failure.
"""

import ctypes
import json
import mmap
import os
import re
import shutil
import subprocess
import tempfile
import unittest

import numpy as np

# mlir-opt's way from the standard dialects to the llvm dialect.
UPSTREAM_LOWERING = """
    --convert-elementwise-to-linalg --one-shot-bufferize=bufferize-function-boundaries
    --convert-bufferization-to-memref --convert-linalg-to-loops --convert-vector-to-scf
    --expand-strided-metadata --lower-affine --arith-expand --convert-scf-to-cf
    --convert-vector-to-llvm --convert-math-to-llvm --convert-math-to-libm --convert-to-llvm
    --reconcile-unrealized-casts""".split()


def seeds(count):
    first, _, last = os.environ.get("TOY_SEEDS", "").partition("-")
    if first:
        return range(int(first), int(last or first) + 1)
    return range(max(count // 4, 1) if os.environ.get("TOY_SANITIZED") else count)


def attempt(*command, text=None):
    return subprocess.run(command, input=text, capture_output=True, text=True, timeout=300)


def output_of(*command, text=None):
    result = attempt(*command, text=text)
    if result.returncode:
        raise AssertionError(f"{' '.join(command)}: status {result.returncode}\n{result.stderr}")
    return result.stdout


def toyc(*arguments, text=None):
    return output_of("toyc", *arguments, text=text)


def pass_names():
    return re.findall(r"^  (\S+)", toyc("--list-passes"), re.MULTILINE)


def stages(*arguments):
    """The name and text of each stage in MLIR that differs from the one before."""
    for stage in json.loads(toyc("--explore", *arguments))["stages"][:-2]:
        if stage["changed"]:
            yield stage["name"], json.loads(toyc(f"--explore={stage['index']}", *arguments))["text"]


def through_mlir_opt(text):
    """What MLIR prints after it has read and verified the text."""
    if re.search(r"\b(toy|tiny|hello)\.\w+ ", text):
        text = toyc("-x", "mlir", "--mlir-print-op-generic", text=text)
    return output_of("mlir-opt", "--allow-unregistered-dialect", text=text)


def mlir_runner(text):
    folder = os.path.dirname(os.path.realpath(shutil.which("mlir-runner"))) + "/../lib"
    libraries = f"{folder}/libmlir_runner_utils.so.22.1,{folder}/libmlir_c_runner_utils.so.22.1"
    return output_of("mlir-runner", "-entry-point-result=void", f"-shared-libs={libraries}",
                     text=text)


def processors():
    """One for each width of vector that this machine can run."""
    with open("/proc/cpuinfo") as file:
        flags = set(file.read().split())
    needs = {"x86-64": {"sse2"}, "x86-64-v3": {"avx2", "fma"}, "x86-64-v4": {"avx512vl"}}
    return [name for name, needed in needs.items() if needed <= flags] or ["native"]


def guarded(array, at_end):
    """A copy that starts or ends at a page which ends the process when it is touched."""
    page = mmap.PAGESIZE
    inner = -(-array.nbytes // page) * page
    memory = np.frombuffer(mmap.mmap(-1, inner + 2 * page), np.uint8)
    for offset in (0, page + inner):
        assert ctypes.CDLL(None).mprotect(pointer(memory[offset:]), page, 0) == 0
    start = page + (inner - array.nbytes) * at_end
    copy = memory[start:start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def pointer(array):
    return ctypes.c_void_p(array.ctypes.data)


def descriptor(array):
    """A memref, as a function with `llvm.emit_c_interface` takes it."""
    words = [array.ctypes.data, array.ctypes.data, 0, *array.shape,
             *(stride // array.itemsize for stride in array.strides)]
    return (ctypes.c_int64 * len(words))(*words)


class CompilerTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder, self.files = folder.name, 0

    def path(self, suffix):
        self.files += 1
        return f"{self.folder}/{self.files}{suffix}"

    def save(self, text, suffix):
        path = self.path(suffix)
        with open(path, "w") as file:
            file.write(text)
        return path

    def library(self, source, *flags):
        path = self.path(".so")
        toyc("build", "--shared", source, "-o", path, *flags)
        return ctypes.CDLL(path)

    def output_without_leaks(self, source, *flags):
        """Of an executable, which fails if it leaks or frees wrongly."""
        path = self.path("")
        output_of("env", "CC=cc -fsanitize=leak", "toyc", "build", source, *flags, "-o", path)
        # A stale pointer on the stack would hide a leak.
        return output_of("env", "LSAN_OPTIONS=use_stacks=0:use_registers=0", path)

    def call_export(self, function, arguments, shapes):
        """The results of an exported Toy function, with a guard on each side in turn."""
        for at_end in (False, True):
            inputs = [guarded(each, at_end) for each in arguments]
            results = [guarded(np.full(shape, np.nan), at_end) for shape in shapes]
            self.assertEqual(function(*map(pointer, inputs + results)), 0)
            for before, after in zip(arguments, inputs):
                self.assert_same_bits(after, before)
        return results

    def assert_same_bits(self, actual, expected):
        np.testing.assert_array_equal(actual, expected)
        np.testing.assert_array_equal(np.signbit(actual), np.signbit(expected))
