#!/usr/bin/env -S python3 -B
"""Counts the synthesiser's arm64 instructions a frame, and fails if they exceed the budget.

usage: count_sound_instructions.py QEMU [QEMU_OPTION...] RUN_SOUND
"""
import sys

from count_instructions import trace

BUDGET = 0.15e6
FRAMES = 180

# A scene and its burn rate: the usual fire, and the busiest.
CASES = (("hearth", 1), ("bonfire", 2))


def count(qemu: list[str], program: str, scene: str, burn_rate: int) -> float:
    def total(frames: int) -> int:
        return sum(trace(qemu, [program, scene, str(burn_rate), str(frames)]).values())

    return (total(FRAMES) - total(0)) / FRAMES


def main() -> None:
    *qemu, program = sys.argv[1:]
    print("sound of\tburn rate\tmillion instructions\tbudget")
    for scene, burn_rate in CASES:
        per_frame = count(qemu, program, scene, burn_rate)
        print(f"{scene}\t{burn_rate}\t{per_frame / 1e6:.3f}\t{BUDGET / 1e6}", flush=True)
        if per_frame > BUDGET:
            sys.exit(f"over budget: the sound of the {scene}")


if __name__ == "__main__":
    main()
