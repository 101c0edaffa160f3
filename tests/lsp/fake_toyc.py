"""Stands in for toyc where a test needs it to misbehave. Its input says how."""

import os
import signal
import subprocess
import sys
from pathlib import Path

order = sys.stdin.read().split()[1]
if order == "hang":
    print("started", flush=True)
    helper = subprocess.Popen(["sleep", "600"])
    with Path(os.environ["FAKE_TOYC_REPORT"]).open("a") as report:
        print(os.getpid(), helper.pid, file=report)
    helper.wait()
elif order == "flood":
    while True:
        print("é" * 1000)
elif order == "die":
    print("partial", end="", flush=True)
    os.kill(os.getpid(), signal.SIGKILL)
elif order == "arguments":
    print(*sys.argv[1:], sep="\n")
