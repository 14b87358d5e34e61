"""What all builds but the RP2040's do."""

import gc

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


def test_what_a_joint_is_given_reads_back() -> None:
    world = World()
    post, box = world.add(kind=FIXED), world.add(Box(1, 1))
    joint = world.slider(post, box, (0, 0), (2, 0), spring=(1, 0.5), collide=True)
    assert (joint.kind, joint.bodies, joint.axis) == (tb.SLIDER, (post, box), (1, 0))
    assert (joint.motor, joint.limits, joint.target) == (None, None, None)
    assert near(joint.stiffness, 39.48) and near(joint.damping, 6.28) and joint.collide
    joint.set_motor(1, 2)
    joint.set_limits(-3, 4)
    assert (joint.motor, joint.limits) == ((1, 2), (-3, 4))
    drag = world.drag(box, (0, 0), max_force=7)
    drag.set_target((5, 6))
    assert (drag.kind, drag.target, drag.max_force, drag.active) == (tb.DRAG, (5, 6), 7, True)
    box.enabled = False
    assert not drag.active


def test_ceilings_hang_from_the_top_of_their_cells() -> None:
    # The heights are a quarter of the way across.
    for tile, height in [
        (Tile.RISING_UPSIDE_DOWN, 0.75),
        (Tile.FALLING_UPSIDE_DOWN, 0.25),
        (Tile.RISING_LOW_UPSIDE_DOWN, 0.875),
        (Tile.RISING_HIGH_UPSIDE_DOWN, 0.375),
        (Tile.FALLING_HIGH_UPSIDE_DOWN, 0.125),
        (Tile.FALLING_LOW_UPSIDE_DOWN, 0.625),
    ]:
        world = World(2048)
        world.add(TileMap(["x"], legend={"x": tile}), kind=FIXED)
        hit = world.cast((0.25, -1), (0, 3))
        assert hit and near(hit.point[1], height)


def test_a_ray_can_respect_one_way_platforms() -> None:
    world = World(2048)
    world.add(Box(1, 1, one_way=True), kind=FIXED)
    assert world.cast((0, -2), (0, 4)) and not world.cast((0, -2), (0, 4), respect_one_way=True)
    assert world.cast((0, 2), (0, -4), respect_one_way=True)


def test_settings_can_be_changed_later() -> None:
    world = world_with_floor()
    assert (world.precise, world.sleep, world.bounce_threshold) == (False, True, 1)
    ball = world.add(tb.Circle(0.5, restitution=1), position=(0, 1.5))
    world.bounce_threshold = 10
    run(world, 120)
    assert near(ball.position[1], 0.5) and ball.asleep
    world.precise = True
    world.sleep = False
    run(world, 120)
    assert (world.precise, world.sleep, world.bounce_threshold) == (True, False, 10)
    assert not ball.asleep
    assert raises(tb.Error, "is -1", lambda: setattr(world, "bounce_threshold", -1))


def test_clearing_or_loading_drops_the_events_that_wait() -> None:
    world = World()
    empty = world.save()

    def fail(approach: tb.Approach) -> None:
        raise KeyError("from the hook")

    world.hook = fail
    for start_again in [lambda: world.load(empty), world.clear]:
        world.add(Box(1, 1), kind=FIXED)
        world.add(Box(1, 1, events=True, hooked=True), position=(0, 1))
        assert raises(KeyError, "from the hook", world.step)
        start_again()
        assert not world.step()


def test_only_the_api_is_public() -> None:
    public = """
        BEGIN DISTANCE DRAG DYNAMIC END FIXED HINGE HIT KINEMATIC ROPE SLIDER WELD WHEEL
        Approach Body Box Camera Capsule CastHit Chain Circle Concave Contact Error Event Joint
        Material Movement Outline Polygon RemovedError Segment Shape Surface Tile TileMap World
        WorldFullError
    """
    assert {name for name in dir(tb) if name[0] != "_"} == set(public.split())
    assert not hasattr(World().add(), "id")


def test_a_character_has_its_own_up_mass_and_strength() -> None:
    def pushed(force: float) -> float:
        world = world_with_floor()
        crate = world.add(Box(1, 1), position=(1, 0.5))
        hero = world.add(Box(0.5, 1), kind=KINEMATIC, position=(0, 0.51))
        for _ in range(60):
            hero.walk((1, -1), push_force=force)
            world.step()
        return crate.position[0] - 1

    assert near(pushed(1), 0) and pushed(100) > 0.5
    world = world_with_floor()
    raft = world.add(Box(4, 1), position=(0, 0.5))
    hero = world.add(Box(0.5, 1), kind=KINEMATIC, position=(0, 1.51))
    for _ in range(60):
        hero.walk((0, -1), mass=6)
        world.step()
    (load,) = [on.force[1] for on in raft.contacts() if on.other_body != hero]
    assert near(load / 9.81, 4 + 6)
    moved = hero.walk((0, -1), up=(0, -1))
    assert moved.ceiling and not moved.floor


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


def test_a_full_heap_raises_memory_error() -> None:
    world = World(16384)
    world.add(TileMap(["#/" * 50] * 100), kind=FIXED)
    # This leaves gaps that hold a message, but not the save.
    hoard: list[object] = [bytearray(1024), None]
    try:
        while True:
            hoard[1] = (hoard[1], bytearray(2048))
    except MemoryError:
        hoard[0] = None
    gc.collect()
    is_refused = raises(MemoryError, "allocation failed", world.save)
    hoard[1] = None
    assert is_refused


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
    hammer = Box(0.1, 1, offset=(0.1, 0.3)), Box(0.4, 0.2, offset=(0.1, 0.9))
    world.add(*hammer, position=(5, 4), velocity=(-1, 0), spin=3)
    for _ in range(180):
        hero.walk((2, -1))
        world.step()
    print_hash("scene", world)


run_tests(globals())
