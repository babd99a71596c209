#!/usr/bin/env python3
"""Counts arm64 instructions a frame, step plus drawing, and fails if they exceed the budget.

usage: count_instructions.py QEMU [QEMU_OPTION...] RUN_FRAMES

QEMU logs each block of code once as it translates it, and again each time it runs it.
PROFILE=1 in the environment also lists the costliest functions.
"""
import collections
import os
import subprocess
import sys
import tempfile

SCENES = ("hearth", "bonfire", "candle")
BUDGETS = {"high": 6e6, "low": 2e6}
WARM_UP_FRAMES = 120
COUNTED_FRAMES = 6


def instructions_by_function(log):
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


def trace(qemu, command):
    logging = ["-d", "in_asm,exec,nochain", "-D", "/dev/stdout"]
    with subprocess.Popen(qemu + logging + command, stdout=subprocess.PIPE) as process:
        functions = instructions_by_function(process.stdout)
    if process.returncode or not functions:
        sys.exit(f"no instructions were counted for {' '.join(command)}")
    return functions


def count(qemu, program, scene, quality):
    with tempfile.NamedTemporaryFile() as saved:
        def command(frames, start):
            return [program, scene, quality, str(frames), start, saved.name]

        subprocess.run(qemu + command(WARM_UP_FRAMES, "new"), check=True)
        return trace(qemu, command(COUNTED_FRAMES, "resume")) - trace(qemu, command(0, "resume"))


def main():
    *qemu, program = sys.argv[1:]
    over_budget = []
    print("scene\tquality\tmillion instructions\tbudget")
    for scene in SCENES:
        for quality, budget in BUDGETS.items():
            functions = count(qemu, program, scene, quality)
            per_frame = sum(functions.values()) / COUNTED_FRAMES
            print(f"{scene}\t{quality}\t{per_frame / 1e6:.2f}\t{budget / 1e6:.0f}", flush=True)
            if os.environ.get("PROFILE"):
                for name, instructions in functions.most_common(12):
                    print(f"\t\t{instructions / COUNTED_FRAMES / 1e6:.2f}\t{name}")
            if per_frame > budget:
                over_budget.append(f"{scene} at {quality}")
    if over_budget:
        sys.exit("over budget: " + ", ".join(over_budget))


if __name__ == "__main__":
    main()
