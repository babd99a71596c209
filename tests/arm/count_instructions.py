#!/usr/bin/env python3
"""Counts the instructions of a frame, step plus drawing, and fails if they exceed a budget.

usage: count_instructions.py fluid|cellular QEMU [QEMU_OPTION...] RUN_FRAMES

The fluid scenes have fixed budgets, for arm64. The blaze may take twice what the classic fire
takes, on ARMv6.

QEMU logs each block of code once as it translates it, and again each time it runs it.
PROFILE=1 in the environment also lists the costliest functions.
"""
import collections
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable

FLUID_SCENES = ("hearth", "bonfire", "candle")
FLUID_BUDGETS = {"high": 3e6, "low": 1.5e6}
WARM_UP_FRAMES = 120
COUNTED_FRAMES = 6
BLAZE_OVER_CLASSIC_MAX = 2


def instructions_by_function(log: Iterable[bytes]) -> collections.Counter[str]:
    """Reads lines such as "0x00400a40: ..." and "Trace 0: 0x7f1c [0/00400a40/1/2] main"."""
    runs = collections.Counter()
    lengths = {}
    length = 0
    for line in log:
        if line.startswith(b"Trace"):
            runs[line] += 1
            if length:  # a block runs straight after its translation
                lengths[line], length = length, 0
        elif line.startswith(b"0x"):
            length += 1

    functions = collections.Counter()
    for line, count in runs.items():
        functions[line.partition(b"]")[2].strip().decode()] += count * lengths[line]
    return functions


def trace(qemu: list[str], command: list[str]) -> collections.Counter[str]:
    logging = ["-d", "in_asm,exec,nochain", "-D", "/dev/stdout"]
    with subprocess.Popen(qemu + logging + command, stdout=subprocess.PIPE) as process:
        functions = instructions_by_function(process.stdout)
    if process.returncode or not functions:
        sys.exit(f"no instructions were counted for {' '.join(command)}")
    return functions


def count(qemu: list[str], program: str, scene: str, quality: str) -> collections.Counter[str]:
    with tempfile.NamedTemporaryFile() as saved:
        def command(frames: int, start: str) -> list[str]:
            return [program, scene, quality, str(frames), start, saved.name]

        subprocess.run(qemu + command(WARM_UP_FRAMES, "new"), check=True)
        return trace(qemu, command(COUNTED_FRAMES, "resume")) - trace(qemu, command(0, "resume"))


def main() -> None:
    kind, *qemu, program = sys.argv[1:]
    over_budget = []

    def measure(scene: str, quality: str, budget: float | None) -> float:
        functions = count(qemu, program, scene, quality)
        per_frame = sum(functions.values()) / COUNTED_FRAMES
        shown_budget = f"{budget / 1e6:.2f}" if budget else "none"
        print(f"{scene}\t{quality}\t{per_frame / 1e6:.2f}\t{shown_budget}", flush=True)
        if os.environ.get("PROFILE"):
            for name, instructions in functions.most_common(12):
                print(f"\t\t{instructions / COUNTED_FRAMES / 1e6:.2f}\t{name}")
        if budget and per_frame > budget:
            over_budget.append(f"{scene} at {quality}")
        return per_frame

    print("scene\tquality\tmillion instructions\tbudget")
    if kind == "cellular":
        measure("blaze", "high", BLAZE_OVER_CLASSIC_MAX * measure("classic", "high", None))
    else:
        for scene in FLUID_SCENES:
            for quality, budget in FLUID_BUDGETS.items():
                measure(scene, quality, budget)
    if over_budget:
        sys.exit("over budget: " + ", ".join(over_budget))


if __name__ == "__main__":
    main()
