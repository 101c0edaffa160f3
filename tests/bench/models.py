#!/usr/bin/env python3
"""Measures small models beside jax.jit and NumPy, on random data, the sides taking turns.

Each side allocates its results in each call. With arguments such as `softmax` or
`softmax:300,4001`, only those models, at those sizes.
"""

from __future__ import annotations

import ctypes
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable, NamedTuple

from common import ROOT, TOYC, verdict

JAX_PYTHON = Path(os.environ.get("JAX_PYTHON", ROOT / ".tools/jax/bin/python"))
ROUNDS = int(os.environ.get("ROUNDS", 15))
TURN_SECONDS = 0.04
FIRST_RESULTS = 3

LIBRARY = """
def softmax(x) {
  var e = exp(x - broadcast(max(x, 1)));
  return e / broadcast(sum(e, 1));
}
def layer_norm(x, gain, bias) {
  var centred = x - broadcast(mean(x, 1));
  var spread = sqrt(mean(centred * centred, 1) + 1e-5);
  return centred / broadcast(spread) * broadcast(gain) + broadcast(bias);
}
def attention(q, k, v) { return matmul(softmax(matmul(q, transpose(k)) / 8), v); }

struct Net { var w1; var b1; var w2; var b2; }
def mlp(Net n, x) {
  return matmul(maximum(matmul(x, n.w1) + broadcast(n.b1), 0), n.w2) + broadcast(n.b2);
}
def loss(Net n, x, y) {
  var miss = mlp(n, x) - y;
  return mean(miss * miss);
}
def step(Net n, x, y) {
  Net g = grad(loss, n, x, y);
  return {n.w1 - 0.1 * g.w1, n.b1 - 0.1 * g.b1, n.w2 - 0.1 * g.w2, n.b2 - 0.1 * g.b2};
}
"""


def softmax(np: Any, x: Any) -> Any:
    e = np.exp(x - x.max(1, keepdims=True))
    return e / e.sum(1, keepdims=True)


def layer_norm(np: Any, x: Any, gain: Any, bias: Any) -> Any:
    centred = x - x.mean(1, keepdims=True)
    return centred / np.sqrt((centred * centred).mean(1, keepdims=True) + 1e-5) * gain + bias


def attention(np: Any, q: Any, k: Any, v: Any) -> Any:
    return softmax(np, q @ k.T / 8) @ v


def mlp(np: Any, w1: Any, b1: Any, w2: Any, b2: Any, x: Any) -> Any:
    return np.maximum(x @ w1 + b1, 0) @ w2 + b2


def step(np: Any, *arrays: Any) -> Any:
    *net, x, y = arrays
    if np.__name__ == "numpy":
        hidden = np.maximum(x @ net[0] + net[1], 0)
        outer = (hidden @ net[2] + net[3] - y) * (2 / y.size)
        inner = outer @ net[2].T * (hidden > 0)
        slopes = [x.T @ inner, inner.sum(0), hidden.T @ outer, outer.sum(0)]
    else:
        def loss(net: Any) -> Any:
            return ((mlp(np, net[0], net[1], net[2], net[3], x) - y) ** 2).mean()

        slopes = sys.modules["jax"].grad(loss)(net)
    return [each - 0.1 * slope for each, slope in zip(net, slopes)]


class Model(NamedTuple):
    call: str
    peer: Callable[..., Any]
    shapes: str  # a word for each argument, and a letter for each dimension
    sizes: list[str]  # each has one for every letter, in the alphabet's order


MODELS = {
    "softmax": Model("softmax(p0)", softmax, "ab", ["2048,1024", "10000,10", "33,40001"]),
    "layer-norm": Model("layer_norm(p0, p1, p2)", layer_norm, "ab b b", ["2048,1024", "5001,77"]),
    "mlp": Model("mlp({p0, p1, p2, p3}, p4)", mlp, "bc c cd d ab",
                 ["256,784,512,10", "1000,99,201,50"]),
    "attention": Model("attention(p0, p1, p2)", attention, "ab ab ab", ["1024,64", "301,40"]),
    "step": Model("step({p0, p1, p2, p3}, p4, p5)", step, "bc c cd d ab ad",
                  ["256,784,512,10", "1000,99,201,50"]),
}


def listed(results: Any) -> list[Any]:
    return results if isinstance(results, list) else [results]


def seconds_of(work: Callable[[], Any], count: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(count):
        work()
    return (time.perf_counter() - start) / count


def take_turns(sides: list[Callable[[], Any]]) -> list[list[float]]:
    count = max(1, round(TURN_SECONDS / min(seconds_of(sides[1]) for _ in range(3))))

    def turn(side: Callable[[], Any]) -> float:
        time.sleep(0.01)  # until the other sides' threads have gone to sleep
        seconds_of(side, (count + 3) // 4)
        return seconds_of(side, count)
    return [[turn(side) for side in sides] for _ in range(ROUNDS)]


def measure(folder: Path, name: str, sizes: str, threads: int) -> None:
    import jax
    import numpy

    model = MODELS[name]
    size_of = dict(zip("abcd", map(int, sizes.split(","))))
    random = numpy.random.default_rng(1)
    arrays = [random.uniform(-1, 1, [size_of[each] for each in word])
              for word in model.shapes.split()]
    parameters = ", ".join(f"p{i}<{', '.join(map(str, each.shape))}>"
                           for i, each in enumerate(arrays))
    source = folder / f"{name}-{sizes}.toy"
    source.write_text(f"{LIBRARY}def f({parameters}) {{ return {model.call}; }}\n")
    flags = ["-opt", f"--threads={threads}", str(source)]
    subprocess.run([TOYC, "build", "--shared", *flags, "-o", f"{source}.so"], check=True)
    function = ctypes.CDLL(f"{source}.so").toy_f
    expected = listed(model.peer(numpy, *arrays))
    given = [ctypes.c_void_p(each.ctypes.data) for each in arrays]

    def ours() -> list[Any]:
        results = [numpy.empty_like(each) for each in expected]
        assert function(*given, *(ctypes.c_void_p(each.ctypes.data) for each in results)) == 0
        return results

    def check(results: list[Any]) -> None:
        for result, wanted in zip(results, expected):
            numpy.testing.assert_allclose(result, wanted, 1e-9, 1e-10 * abs(wanted).max())

    on_device = [jax.numpy.asarray(each) for each in arrays]
    compiled = jax.jit(lambda *given: model.peer(jax.numpy, *given))

    def theirs() -> Any:
        return jax.block_until_ready(compiled(*on_device))

    check(ours())
    check(listed(theirs()))
    rounds = take_turns([ours, theirs, lambda: model.peer(numpy, *arrays)])
    times = [statistics.median(each[side] for each in rounds) * 1e3 for side in range(3)]
    ratios = [statistics.median(each[side] / each[0] for each in rounds) for side in (1, 2)]

    inputs = [f"{folder}/in{i}.npy" for i in range(len(arrays))]
    saved = [f"{folder}/out{i}.npy" for i in range(len(expected))]
    for path, array in zip(inputs, arrays):
        numpy.save(path, array)
    command = [str(TOYC), "run", "-e", "f", *flags, *(f"--input={each}" for each in inputs),
               *(f"--save={each}" for each in saved)]
    peer = [sys.executable, "-B", __file__, "--first", name, *inputs]
    first = statistics.median(
        float(subprocess.check_output(peer)) / seconds_of(lambda: subprocess.check_call(command))
        for _ in range(FIRST_RESULTS))
    check([numpy.load(each) for each in saved])
    print(f"{name + ' ' + sizes:26} {threads:7} {times[0]:8.2f} {times[1]:8.2f} {times[2]:8.2f} "
          f"{ratios[0]:7.2f} {ratios[1]:7.2f} {first:7.2f}  "
          f"{verdict(min(ratios[0], first) >= 1)}", flush=True)


def first_call(name: str, inputs: list[str]) -> float:
    """In a new process, from files to files as ours, but with JAX imported and started."""
    import jax
    import numpy
    jax.devices()

    def work() -> None:
        compiled = jax.jit(lambda *given: MODELS[name].peer(jax.numpy, *given))
        for i, result in enumerate(listed(compiled(*map(numpy.load, inputs)))):
            numpy.save(Path(inputs[0]).with_name(f"jax{i}.npy"), result)
    return seconds_of(work)


def run(threads: int, chosen: list[str]) -> None:
    """JAX has no setting for its threads, and counts the cores that the process may use."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:threads])
    os.environ.update(JAX_ENABLE_X64="1", JAX_PLATFORMS="cpu", OPENBLAS_NUM_THREADS=str(threads),
                      OPENBLAS_THREAD_TIMEOUT="22")
    with tempfile.TemporaryDirectory() as folder:
        for name, _, given in (each.partition(":") for each in chosen or MODELS):
            for sizes in [given] if given else MODELS[name].sizes:
                measure(Path(folder), name, sizes, threads)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["--threads"]:
        run(int(arguments[1]), arguments[2:])
        return 0
    if arguments[:1] == ["--first"]:
        print(first_call(arguments[1], arguments[2:]))
        return 0
    if not JAX_PYTHON.exists():
        sys.exit("JAX is missing: run ./dev bench, which gets it from conda-forge")
    print(f"{'':34} {'milliseconds':^26} {'speed beside':^15} {'first':>7}")
    print(f"{'Model and sizes':26} {'threads':>7} {'toyc':>8} {'JAX':>8} {'NumPy':>8} "
          f"{'JAX':>7} {'NumPy':>7} {'result':>7}", flush=True)
    return max(subprocess.run([JAX_PYTHON, "-B", __file__, "--threads", threads,
                               *arguments]).returncode
               for threads in os.environ.get("THREADS", "1 2").split())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
