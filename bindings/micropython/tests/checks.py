"""What the tests share. They run in MicroPython, which has no test runner of its own."""

import gc

from tumblebox import FIXED, Box, World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def near(value: float, wanted: float) -> bool:
    return abs(value - wanted) < 0.02


def raises(kind: type[BaseException], words: str, call: Callable[[], object]) -> bool:
    try:
        call()
    except kind as error:
        return words in str(error)
    return False


def world_with_floor() -> World:
    world = World(4096)
    world.add(Box(20, 1), position=(0, -0.5), kind=FIXED)
    return world


def run(world: World, ticks: int) -> None:
    for _ in range(ticks):
        world.step()


def print_hash(name: str, world: World) -> None:
    print(name, f"{world.state_hash():016x}")


def run_tests(names: dict[str, Callable[[], None]]) -> None:
    for name in sorted(names):
        if name.startswith("test_"):
            gc.collect()
            names[name]()
