"""Drop boxes and a ball, draw them with framebuf, and print the last picture.

Drivers such as that of the SSD1306 are FrameBuffers: use one as `screen`, and show each frame.
"""

from array import array

import framebuf

from tumblebox import FIXED, Box, Camera, Circle, World

WIDTH, HEIGHT = 64, 32
screen = framebuf.FrameBuffer(bytearray(WIDTH * HEIGHT // 8), WIDTH, HEIGHT, framebuf.MONO_VLSB)
camera = Camera(WIDTH, HEIGHT, scale=8, center=(0, 1.5))
values = array("h", bytes(2 * 100))

world = World(6000)
world.add(Box(7, 0.25), kind=FIXED)
for level in range(3):
    world.add(Box(1, 0.75), position=(0.3 * level - 1.5, 1 + level), angle=0.1)
world.add(Circle(0.5, restitution=0.5), position=(2, 3))


def draw() -> None:
    screen.fill(0)
    count = world.corners(camera, values)
    piece = 0
    while piece < count:
        corners, radius = values[piece], values[piece + 1]
        first, end = piece + 3, piece + 3 + 2 * corners
        x, y = values[end - 2], values[end - 1]
        if corners == 1:
            screen.ellipse(x, y, radius, radius, 1)
        else:
            for at in range(first, end, 2):
                screen.line(x, y, values[at], values[at + 1], 1)
                x, y = values[at], values[at + 1]
        piece = end


for _ in range(120):
    world.step()
    draw()

for row in range(HEIGHT):
    print("".join("#" if screen.pixel(column, row) else " " for column in range(WIDTH)))
