"""Print what importing takes, and the instructions of a frame of 50 boxes, on an emulated core."""

import gc
import sys
from array import array

from machine import mem32

SYSTICK_CONTROL, SYSTICK_RELOAD, SYSTICK_VALUE = 0xE000E010, 0xE000E014, 0xE000E018
SYSTICK_MASK = 0xFFFFFF
RUN_ON_CORE_CLOCK = 0b101
MEGAHERTZ = {"microbit": 16, "mps2-an505": 20}
FRAMES = 120

gc.collect()
mem_free = gc.mem_free  # type: ignore[attr-defined]
free = mem_free()
from tumblebox import FIXED, Box, Camera, World  # noqa: E402

gc.collect()
print("importing takes", free - mem_free(), "bytes, and leaves", mem_free())


def ticks_since(start: int) -> int:
    return (start - mem32[SYSTICK_VALUE]) & SYSTICK_MASK


def main() -> None:
    # With `-icount shift=0` an instruction takes 1 ns, and SysTick runs at the machine's clock.
    instructions_a_tick = 1000 / MEGAHERTZ[sys.implementation._machine.split()[0]]
    mem32[SYSTICK_RELOAD] = SYSTICK_MASK
    mem32[SYSTICK_CONTROL] = RUN_ON_CORE_CLOCK
    world = World(16384)
    world.add(Box(12, 1), position=(0, -0.5), kind=FIXED)
    box = Box(0.5, 0.5)
    for index in range(50):
        row, column = divmod(index, 10)
        world.add(box, position=(0.7 * column + 0.1 * row - 3.5, 0.5 + 0.8 * row), angle=0.2)
    camera, values = Camera(320, 240, 30), array("h", bytes(2 * 11 * 51))
    stepping = listing = worst = 0
    for _ in range(FRAMES):
        start = mem32[SYSTICK_VALUE]
        world.step()
        stepped = ticks_since(start)
        world.corners(camera, values)
        frame = ticks_since(start)
        stepping, listing, worst = stepping + stepped, listing + frame - stepped, max(worst, frame)
    for name, ticks in [
        ("step", stepping / FRAMES),
        ("corners", listing / FRAMES),
        ("worst frame", worst),
    ]:
        print(name, round(ticks * instructions_a_tick / 1000), "thousand instructions")


main()
