"""The world, its camera and its errors."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Sequence
    from typing import Any, Unpack

    from ._bodies import (
        _TICK,
        DISTANCE,
        DRAG,
        DYNAMIC,
        HINGE,
        ROPE,
        SLIDER,
        WELD,
        WHEEL,
        Body,
        Joint,
        Shape,
    )
    from ._outlines import _ALL_LAYERS, _ORIGIN, Outline, TileMap
    from ._reports import Approach, CastHit, Event
    from ._types import JointOptions, QueryOptions, Vec, _c


class Error(Exception):
    """The engine refused a call, and the world is as it was. The message says why."""


class WorldFullError(Error):
    """The world's size is too small for this."""


class RemovedError(Error):
    """The body, shape or joint has been removed."""


class Camera:
    """A screen of `width` by `height` pixels, with `scale` to the metre, that looks at `center`."""

    def __init__(self, width: int, height: int, scale: float, center: Vec = _ORIGIN) -> None:
        self.width: int = width
        self.height: int = height
        self.scale: float = scale
        self.center: Vec = center


class World:
    """Bodies and joints, in `size` bytes that the world takes from the heap once.

    The keywords are also attributes, which can be set later. `hook`, if set, gets each `Approach`
    of a hooked shape, and cannot use the world.
    """

    def __init__(
        self,
        size: int = 8192,
        *,
        gravity: Vec = (0, -9.81),
        precise: bool = False,
        sleep: bool = True,
        bounce_threshold: float = 1,
    ) -> None:
        self._buffer = bytearray(max(size, 0))
        self._events: list[Any] = []
        self.hook: Callable[[Approach], None] | None = None
        _c.create_world(self._buffer)
        _c.configure(self._buffer, precise, sleep, bounce_threshold)
        self.gravity = gravity

    @property
    def gravity(self) -> Vec:
        """The acceleration of gravity."""
        return _c.world_field(self._buffer, 0)

    @gravity.setter
    def gravity(self, gravity: Vec) -> None:
        _c.set_gravity(self._buffer, gravity)

    @property
    def precise(self) -> bool:
        """Whether it solves more exactly, at several times the cost."""
        return _c.setting(self._buffer, 0)

    @precise.setter
    def precise(self, precise: bool) -> None:
        _c.configure(self._buffer, bool(precise), self.sleep, self.bounce_threshold)

    @property
    def sleep(self) -> bool:
        """Whether bodies at rest fall asleep, and then cost next to nothing."""
        return _c.setting(self._buffer, 1)

    @sleep.setter
    def sleep(self, sleep: bool) -> None:
        _c.configure(self._buffer, None, sleep, self.bounce_threshold)

    @property
    def bounce_threshold(self) -> float:
        """Shapes that meet no faster than this do not bounce."""
        return _c.setting(self._buffer, 2)

    @bounce_threshold.setter
    def bounce_threshold(self, speed: float) -> None:
        _c.configure(self._buffer, None, self.sleep, speed)

    @property
    def free(self) -> int:
        """The bytes that are left for more bodies, and for remembering contacts."""
        return _c.world_field(self._buffer, 1) - _c.world_field(self._buffer, 2)

    @property
    def bodies(self) -> list[Body]:
        """All bodies, oldest first."""
        return [Body(self._buffer, id) for id in _c.bodies(self._buffer)]

    @property
    def joints(self) -> list[Joint]:
        """All joints, oldest first."""
        return [Joint(self._buffer, id) for id in _c.joints(self._buffer)]

    def add(
        self,
        *outlines: Outline,
        kind: int = DYNAMIC,
        position: Vec = _ORIGIN,
        angle: float = 0,
        velocity: Vec = _ORIGIN,
        spin: float = 0,
        mass: float = 0,
        linear_damping: float = 0,
        angular_damping: float = 0,
        gravity_scale: float = 1,
        tag: int = 0,
        lock_rotation: bool = False,
    ) -> Body:
        """Add a body with its shapes, or nothing. With no `mass`, it weighs what they do."""
        buffer = self._buffer
        id = _c.create_body(
            buffer,
            kind,
            position,
            angle,
            velocity,
            spin,
            mass,
            linear_damping,
            angular_damping,
            gravity_scale,
            tag,
            lock_rotation,
        )
        body = Body(buffer, id)
        try:
            for outline in outlines:
                body.add(outline)
        except BaseException:
            body.remove()
            raise
        if spin:
            # The shapes have moved the centre of mass, whose velocity this is.
            body.velocity = velocity
        return body

    def clear(self) -> None:
        """Remove everything."""
        _c.clear(self._buffer)
        self._events.clear()

    def step(self, seconds: float = _TICK) -> Sequence[Event]:
        """Advance by a tick, and return its events. Only they and a hook allocate.

        If the hook raises, the tick ends without it, and the next step returns its events too.
        """
        _c.step(self._buffer, seconds, self.hook and self._judge, self._events)
        return self._take_events() if self._events else ()

    def _take_events(self) -> list[Event]:
        # Apart from `step`, which would otherwise allocate a cell for this closure in every call.
        events = [Event(self._buffer, pair, news) for pair, news in self._events]
        self._events.clear()
        return events

    def _judge(self, pair: Any, mixture: Any) -> tuple[bool, float, float]:
        approach = Approach(self._buffer, pair, mixture)
        if self.hook:
            self.hook(approach)
        return approach.collide, approach.friction, approach.restitution

    def corners(self, camera: Camera, values: array[int]) -> int:
        """Fill an array('h') with all shapes in pixels, and return how many values that took.

        Each convex piece has its number of corners, its radius, its body's tag, and then x and y
        for each corner. One corner makes a circle, and two a capsule or a segment.
        """
        return self._project(_c.corners, camera, values)

    def poses(self, camera: Camera, values: array[int]) -> int:
        """Like `corners`, with four values a body: x, y, counter-clockwise degrees, and its tag."""
        return self._project(_c.poses, camera, values)

    def _project(self, fill: Any, camera: Camera, values: array[int]) -> int:
        count = fill(self._buffer, values, camera.width, camera.height, camera.scale, camera.center)
        if count > len(values):
            raise ValueError(f"the array holds {len(values)} values, but {count} are needed")
        return count

    def hinge(self, a: Body, b: Body, point: Vec, **options: Unpack[JointOptions]) -> Joint:
        """Have two bodies turn about a point of the world."""
        return self._join(HINGE, a, b, point, **options)

    def weld(self, a: Body, b: Body, point: Vec, **options: Unpack[JointOptions]) -> Joint:
        """Have two bodies move as one. With a spring, they bend at `point`."""
        return self._join(WELD, a, b, point, **options)

    def slider(
        self, a: Body, b: Body, point: Vec, axis: Vec, **options: Unpack[JointOptions]
    ) -> Joint:
        """Have b's `point` slide along an `axis` of a."""
        return self._join(SLIDER, a, b, point, axis=axis, **options)

    def wheel(
        self, a: Body, b: Body, axle: Vec, axis: Vec = (0, 1), **options: Unpack[JointOptions]
    ) -> Joint:
        """Have the wheel b turn about an `axle` that rides along an `axis` of the chassis a."""
        return self._join(WHEEL, a, b, axle, axis=axis, **options)

    def distance(
        self, a: Body, b: Body, point_a: Vec, point_b: Vec, **options: Unpack[JointOptions]
    ) -> Joint:
        """Put a rod, or a spring, between a point of each body."""
        return self._join(DISTANCE, a, b, point_a, point_b, **options)

    def rope(
        self, a: Body, b: Body, point_a: Vec, point_b: Vec, **options: Unpack[JointOptions]
    ) -> Joint:
        """Tie a rope between a point of each body."""
        return self._join(ROPE, a, b, point_a, point_b, **options)

    def drag(self, body: Body, point: Vec, **options: Unpack[JointOptions]) -> Joint:
        """Grip a body at a point, and pull that towards the joint's target."""
        return self._join(DRAG, body, body, point, **options)

    def _join(
        self,
        kind: int,
        a: Body,
        b: Body,
        anchor: Vec,
        anchor_b: Vec = _ORIGIN,
        *,
        axis: Vec = _ORIGIN,
        limits: Vec | None = None,
        motor: Vec = (0, 0),
        spring: Vec = (0, 0),
        length: float = 0,
        max_force: float = 0,
        collide: bool = False,
    ) -> Joint:
        id = _c.create_joint(
            self._buffer,
            kind,
            self._own(a),
            self._own(b),
            anchor,
            anchor_b,
            axis,
            length,
            max_force,
            collide,
            limits is not None,
            limits or (0, 0),
            motor,
            spring,
        )
        return Joint(self._buffer, id)

    def _own(self, body: Body) -> int:
        if body._buffer is not self._buffer:
            raise Error("the body belongs to another world")
        return body._id

    def cast(
        self,
        origin: Vec,
        travel: Vec,
        outline: Outline | None = None,
        **options: Unpack[QueryOptions],
    ) -> CastHit | None:
        """Find the first thing that a ray, or an outline, meets from `origin` along `travel`."""
        hit = _c.cast(self._buffer, self._filter(**options), _probe(outline), origin, travel)
        return hit and CastHit(self._buffer, hit)

    def overlap(
        self, point: Vec, outline: Outline | None = None, **options: Unpack[QueryOptions]
    ) -> list[Shape]:
        """List the shapes at a point, or those that an outline overlaps there, oldest first."""
        found = _c.overlap(self._buffer, self._filter(**options), _probe(outline), point)
        return [Shape(self._buffer, id) for id in sorted(set(found))]

    def _filter(
        self,
        mask: int = _ALL_LAYERS,
        ignore: Body | None = None,
        sensors: bool = False,
        respect_one_way: bool = False,
    ) -> tuple[int, int, bool, bool]:
        return mask, self._own(ignore) if ignore else 0, sensors, respect_one_way

    def save(self) -> bytes:
        """Return the whole world as bytes, which C and Rust can load too."""
        return _c.save(self._buffer)

    def load(self, saved: bytes) -> None:
        """Become a saved world. If that was this one, its handles work again."""
        _c.load(self._buffer, saved)
        self._events.clear()

    def state_hash(self) -> int:
        """Hash how all bodies lie and move. The same calls give the same hash on every target."""
        high, low = _c.state_hash(self._buffer)
        return high << 32 | low


def _probe(outline: Outline | None) -> Any:
    if isinstance(outline, TileMap):
        raise TypeError("a query cannot take a tile map")
    return outline and outline._geometry


# This file comes last in the module, of which the name is no part.
del TYPE_CHECKING
