"""Stands in for Pimoroni's module, to run its example for 100 frames and check what that draws."""

import sys

DISPLAY_PICO_DISPLAY_2 = PEN_P4 = 0


class PicoGraphics:
    def __init__(self, display: int, pen_type: int) -> None:
        self.frames = self.circles = self.triangles = 0

    def get_bounds(self) -> tuple[int, int]:
        return 320, 240

    def create_pen(self, red: int, green: int, blue: int) -> int:
        return red

    def set_pen(self, pen: int) -> None:
        assert 0 <= pen < 256

    def clear(self) -> None:
        self.circles = self.triangles = 0

    def circle(self, x: int, y: int, radius: int) -> None:
        assert radius == 12
        self.circles += 1

    def triangle(self, *coordinates: int) -> None:
        assert len(coordinates) == 6
        self.triangles += 1

    def update(self) -> None:
        self.frames += 1
        if self.frames == 100:
            assert (self.circles, self.triangles) == (5, 2 * 6)
            sys.exit()
