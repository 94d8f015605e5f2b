"""model|kiwi FILE...: parse each file in turn, and print [CPU, wall] seconds for each.

The first file must hold a doubtful word, so that it pays for loading the model or Kiwi.
"""

import json
import os
import sys
import time
from contextlib import redirect_stdout

from hangyeol import main

SIDES = {"model": ([], "hangyeol.tools.korean.morphemes.model"), "kiwi": (["--kiwi"], "kiwipiepy")}


def timed(side: str, path: str) -> list[float]:
    options, reader = SIDES[side]
    cpu, wall = time.process_time(), time.perf_counter()
    with open(path) as sys.stdin, open(os.devnull, "w") as sink, redirect_stdout(sink):
        status = main(["parse", "--batch", *options])
    if status:
        sys.exit(f"parse --batch gave the status {status}")
    if reader not in sys.modules:
        sys.exit(f"{path} did not load {reader}")
    return [time.process_time() - cpu, time.perf_counter() - wall]


print(json.dumps([timed(sys.argv[1], path) for path in sys.argv[2:]]))
