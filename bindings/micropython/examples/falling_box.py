from tumblebox import FIXED, Box, World

world = World()
world.add(Box(10, 1), position=(0, -0.5), kind=FIXED)
box = world.add(Box(0.5, 0.5), position=(0, 2))
for _ in range(60):
    world.step()
    print(box.position)
