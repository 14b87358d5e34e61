"""What every build of the module does."""

import gc
import sys
from array import array

import micropython
from checks import near, print_hash, raises, run, run_tests, world_with_floor

import tumblebox as tb
from tumblebox import Box, Circle, World


def test_a_box_lands_and_weighs_on_the_floor() -> None:
    world = world_with_floor()
    box = world.add(Box(1, 1, density=2), position=(0, 2))
    run(world, 120)
    (contact,) = box.contacts()
    assert near(box.position[1], 0.5) and box.asleep
    assert contact.other_body == world.bodies[0] and near(contact.force[1], 19.62)
    assert [contact.shape] == box.shapes and [contact.other_shape] == world.bodies[0].shapes
    assert near(contact.impulse * 60, 19.62) and not contact.is_estimate


def test_floats_cross_both_ways_unharmed() -> None:
    world = World(2048, gravity=(0, 0))
    body = world.add(Box(1, 1), position=(1.5, -2.25), spin=0.125, tag=0xFFFFFFFF)
    assert (body.position, body.spin, body.tag) == ((1.5, -2.25), 0.125, 0xFFFFFFFF)
    body.mass, body.linear_damping, body.gravity_scale = 4, 0.5, 0.75
    body.apply_impulse((1, 2))
    assert (body.velocity, body.linear_damping, body.gravity_scale) == ((0.25, 0.5), 0.5, 0.75)
    (shape,) = body.shapes
    shape.restitution = 0.5
    assert shape.restitution == 0.5 and near(shape.friction, 0.6) and shape.body == body


def test_mistakes_raise_the_engines_messages() -> None:
    world = world_with_floor()
    message = "mass is -1, but must be from 0.000001 to 1000000000"
    assert raises(tb.Error, message, lambda: world.add(mass=-1))
    assert raises(tb.Error, "is 1.5, but must be from 0.000001 to 1", lambda: world.step(1.5))
    assert raises(tb.Error, "is NaN", lambda: world.step(float("nan")))
    flat = tb.Polygon([(0, 0), (1, 1), (2, 2)])
    assert raises(tb.Error, "enclose no area", lambda: world.add(Box(1, 1), flat))
    assert raises(tb.Error, "7 is no", lambda: world.add(kind=7))
    assert raises(ValueError, "pair", lambda: world.add(position=(1, 2, 3)))  # type: ignore[arg-type]
    assert raises(TypeError, "", lambda: world.step("soon"))  # type: ignore[arg-type]
    assert raises(ValueError, "size", lambda: World(8))
    (floor,) = world.bodies
    floor.remove()
    assert raises(tb.RemovedError, "removed", lambda: floor.position)
    assert raises(tb.WorldFullError, "too small", lambda: [world.add() for _ in range(99)])


def test_events_come_after_the_step_and_the_hook_during_it() -> None:
    world = world_with_floor()
    ball = world.add(Circle(0.5, events=True, hooked=True), position=(0, 1.5))

    def make_bouncy(approach: tb.Approach) -> None:
        assert raises(tb.Error, "callback", ball.remove)
        gc.collect()
        approach.restitution = 1

    world.hook = make_bouncy
    events = [event for _ in range(36) for event in world.step()]
    assert sorted(event.kind for event in events) == [tb.BEGIN, tb.END, tb.HIT]
    assert events[0].other(ball) == world.bodies[0] and ball.velocity[1] > 2


def test_a_hook_that_raises_leaves_the_world_usable() -> None:
    world = world_with_floor()
    ball = world.add(Circle(0.5, hooked=True), position=(0, 1))

    def fail(approach: tb.Approach) -> None:
        raise KeyError("from the hook")

    world.hook = fail
    assert raises(KeyError, "from the hook", lambda: run(world, 60))
    world.hook = None
    run(world, 60)
    assert near(ball.position[1], 0.5)


def test_the_events_of_a_tick_whose_hook_raised_come_with_the_next() -> None:
    world = World(3072, gravity=(0, 0))
    world.add(Box(9, 1, tag=1), kind=tb.FIXED, tag=2)
    ball = world.add(Circle(0.5, events=True, hooked=True, tag=3), position=(0, 1), tag=4)

    def fail(approach: tb.Approach) -> None:
        raise KeyError(sorted(zip(approach.shape_tags, approach.body_tags)))

    world.hook = fail
    assert raises(KeyError, "[(1, 2), (3, 4)]", world.step)
    ball.remove()
    begin, end = world.step()
    assert (begin.kind, end.kind) == (tb.BEGIN, tb.END) and not world.step()
    side = end.bodies.index(ball)
    assert (end.shape_tags[side], end.body_tags[side]) == (3, 4)


def test_queries() -> None:
    world = world_with_floor()
    box = world.add(Box(1, 1), position=(0, 2))
    hit = world.cast((0, 5), (0, -10))
    assert hit and hit.body == box and near(hit.point[1], 2.5)
    hit = world.cast((0, 5), (0, -10), Circle(1), ignore=box)
    assert hit and near(hit.fraction, 0.4) and world.cast((0, 5), (0, 1)) is None
    assert world.overlap((0, 2)) == box.shapes and len(world.overlap((0, 1), Box(1, 3))) == 2
    assert raises(tb.Error, "another world", lambda: World(1024).overlap((0, 0), ignore=box))


def test_a_frame_allocates_nothing() -> None:
    world = World(2048)
    world.add(Box(1, 1), position=(1, 2), tag=7)
    camera, corners, poses = tb.Camera(200, 100, 10), array("h", [0] * 11), array("h", [0] * 4)
    micropython.heap_lock()
    world.step()
    world.corners(camera, corners)
    world.poses(camera, poses)
    micropython.heap_unlock()
    assert list(corners) == [4, 0, 7, 105, 35, 115, 35, 115, 25, 105, 25]
    assert list(poses) == [110, 30, 0, 7]
    assert raises(ValueError, "11 are needed", lambda: world.corners(camera, poses))
    assert raises(TypeError, "array('h')", lambda: world.poses(camera, array("i", [0] * 4)))


def test_only_the_rp2040_lacks_saving() -> None:
    is_rp2040 = "microbit" in sys.implementation._machine
    assert raises(NotImplementedError, "Pico 2", World(1024).save) == is_rp2040


def test_a_body_keeps_its_world_from_the_collector() -> None:
    box = World(2048).add(Box(1, 1), position=(3, 4))
    for _ in range(20):
        gc.collect()
        assert len(b"\xff" * len(range(2048))) == 2048
    assert box.position == (3, 4)


def test_the_pile_of_the_rust_reference() -> None:
    world = World(6000)
    world.add(Box(20, 1), position=(0, -0.5), kind=tb.FIXED)
    for level in range(6):
        outline = Circle(0.25) if level % 2 else Box(0.5, 0.5)
        world.add(outline, position=(0.125 * level, 1 + level), angle=0.25)
    run(world, 180)
    print_hash("pile", world)


run_tests(globals())
