"""Rain boxes and balls on a Pico 2 with Pimoroni's Pico Display 2.0 and its firmware."""

from array import array
from random import uniform

from picographics import DISPLAY_PICO_DISPLAY_2, PEN_P4, PicoGraphics

from tumblebox import FIXED, Box, Camera, Circle, World

BODIES = 20
TICKS_A_FRAME = 2  # Real time if the display takes 30 frames a second.
FRAMES_A_DROP = 10

display = PicoGraphics(display=DISPLAY_PICO_DISPLAY_2, pen_type=PEN_P4)
width, height = display.get_bounds()
camera = Camera(width, height, scale=40, center=(0, 2.5))
values = array("h", bytes(2 * 11 * (BODIES + 1)))

# A body's tag is the number of its pen.
paper = display.create_pen(16, 16, 32)
pens = [display.create_pen(*rgb) for rgb in [(128, 128, 128), (255, 160, 32), (64, 192, 255)]]

world = World(16384)
world.add(Box(7, 0.5), kind=FIXED)
outlines = [Box(0.6, 0.6), Circle(0.3, restitution=0.4)]
pool = [world.add(outlines[index % 2], tag=1 + index % 2) for index in range(BODIES)]
for body in pool:
    body.enabled = False


def drop_next() -> None:
    body = pool.pop(0)
    body.position = (uniform(-2, 2), 6)
    body.velocity = (0, 0)
    body.enabled = True
    pool.append(body)


def draw() -> None:
    display.set_pen(paper)
    display.clear()
    count = world.corners(camera, values)
    piece = 0
    while piece < count:
        corners, radius, tag = values[piece], values[piece + 1], values[piece + 2]
        x, y, end = values[piece + 3], values[piece + 4], piece + 3 + 2 * corners
        display.set_pen(pens[tag])
        if corners == 1:
            display.circle(x, y, radius)
        for at in range(piece + 5, end - 2, 2):
            display.triangle(x, y, values[at], values[at + 1], values[at + 2], values[at + 3])
        piece = end
    display.update()


while True:
    drop_next()
    for _ in range(FRAMES_A_DROP):
        for _ in range(TICKS_A_FRAME):
            world.step()
        draw()
