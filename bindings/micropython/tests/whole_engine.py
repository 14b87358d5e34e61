"""What all builds but the RP2040's do."""

from checks import near, print_hash, raises, run, run_tests, world_with_floor

import tumblebox as tb
from tumblebox import FIXED, KINEMATIC, Box, Tile, TileMap, World


def test_every_joint_bears_a_box() -> None:
    world = World(16384)
    post, top, side = world.add(kind=FIXED), (0, 1), (1, 0)
    boxes = [world.add(Box(1, 1, mask=0)) for _ in range(7)]
    joints = [
        world.hinge(post, boxes[0], top),
        world.weld(post, boxes[1], top),
        world.slider(post, boxes[2], top, side, motor=(1, 100), limits=(0, 0.5)),
        world.wheel(post, boxes[3], top, side),
        world.distance(post, boxes[4], top, (0, 0)),
        world.rope(post, boxes[5], top, (0, 0)),
        world.drag(boxes[6], top),
    ]
    joints[4].length = 2
    joints[6].set_target((0, 3))
    run(world, 120)
    assert world.joints == joints
    assert all(near(joint.reaction_force[1], 9.81) for joint in joints)
    assert near(joints[2].translation, 0.5) and near(boxes[4].position[1], -1)
    assert near(boxes[6].position[1], 2)
    assert raises(tb.Error, "has a motor", lambda: joints[1].set_motor(1, 1))


def test_a_character_walks_on_ice_up_to_a_wall() -> None:
    world, ice = World(), tb.Material(friction=0.125)
    level = TileMap(["", "~~~~"], legend={"~": Tile.SOLID + Tile.MATERIAL}, materials=[ice])
    (tiles,) = world.add(level, kind=FIXED).shapes
    tiles[3, 1] = Tile.SOLID
    assert tiles[3, 1] == Tile.SOLID and tiles.cell_at((3.5, 1.5)) == (3, 1)
    assert raises(ValueError, "negative", lambda: tiles[-1, 0])
    hero = world.add(Box(0.5, 1), kind=KINEMATIC, position=(1, 1.6))
    for _ in range(60):
        moved = hero.walk((3, -1))
        world.step()
    assert near(hero.position[0], 2.75) and moved.ceiling is None
    assert moved.floor and moved.floor.friction == 0.125
    assert moved.wall and moved.wall.cell == (3, 1)


def test_a_save_plays_on_alike() -> None:
    world = world_with_floor()
    box = world.add(Box(1, 1), position=(0, 2), angle=0.3)
    saved = world.save()
    run(world, 60)
    ending = world.state_hash()
    box.remove()
    world.load(saved)
    assert box.position == (0, 2)
    run(world, 60)
    assert world.state_hash() == ending
    assert raises(tb.Error, "not a saved world", lambda: world.load(b"something else entirely"))


def test_the_scene_of_the_rust_reference() -> None:
    world = World(16384)
    ground = world.add(TileMap([" " * 14 + "/#", "#" * 16]), kind=FIXED, position=(-8, -1))
    for level in range(4):
        world.add(Box(0.5, 0.5, restitution=0.25), position=(0.125 * level, 1 + level), angle=0.25)
    world.add(tb.Circle(0.25), position=(3, 1), velocity=(3, 0))
    world.add(tb.Polygon([(-0.5, 0), (0.5, 0), (0, 0.75)]), position=(0, 6))
    arm = world.add(tb.Capsule((-0.5, 0), (0.5, 0), 0.125), position=(-3, 3))
    hero = world.add(Box(0.75, 0.75), kind=KINEMATIC, position=(-4, 0.5))
    world.hinge(ground, arm, (-3.5, 3), motor=(2, 50))
    for _ in range(180):
        hero.walk((2, -1))
        world.step()
    print_hash("scene", world)


run_tests(globals())
