"""Stands in for toyc where a test needs it to misbehave. Its input says how."""

import os
import signal
import subprocess
import sys
from pathlib import Path

order = sys.stdin.read().split()[1]
if order in ("hang", "buffer", "stubborn"):
    print("started", flush=True)
    if order == "buffer":  # and exit normally, which flushes
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        sys.stdout = open(sys.stdout.fileno(), "w", buffering=4096, closefd=False)
        print("held back")
    elif order == "stubborn":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    helper = subprocess.Popen(["sleep", "600"])
    with Path(os.environ["FAKE_TOYC_REPORT"]).open("a") as report:
        print(os.getpid(), helper.pid, file=report)
    helper.wait()
elif order == "flood":
    while True:
        print("é" * 1000)
elif order == "chatty":
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    print("more than a pipe holds " * 100_000, flush=True)
    signal.sigwait([signal.SIGTERM])
    Path(os.environ["FAKE_TOYC_REPORT"]).write_text("asked")
elif order == "die":
    print("partial", end="", flush=True)
    os.kill(os.getpid(), signal.SIGKILL)
elif order == "arguments":
    print(*sys.argv[1:], sep="\n")
