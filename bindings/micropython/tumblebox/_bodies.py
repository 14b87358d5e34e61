"""Bodies, shapes and joints: handles to what a world holds."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._outlines import Outline
    from ._reports import Contact, Movement
    from ._types import Cell, Vec, _c

FIXED = 0
KINEMATIC = 1
DYNAMIC = 2

HINGE = 0
WELD = 1
SLIDER = 2
WHEEL = 3
DISTANCE = 4
ROPE = 5
DRAG = 6

_TICK = 1 / 60
_EIGHTH_TURN = 0.7853981634


def _field(read: Any, index: int, write: Any = None) -> Any:
    """A property for field number `index` of those that the native function `read` picks from."""

    def get(self: _Handle) -> Any:
        return read(self._buffer, self._id, index)

    def put(self: _Handle, value: Any) -> None:
        write(self._buffer, self._id, value)

    return property(get, put if write else None)


class _Handle:
    """Names something in a world, and keeps that world's memory alive. Compare handles with ==."""

    def __init__(self, buffer: bytearray, id: int) -> None:
        self._buffer = buffer
        self._id: int = id

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, _Handle) and other._buffer is self._buffer and other._id == self._id
        )

    def __hash__(self) -> int:
        return self._id

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._id}>"


class Body(_Handle):
    """A body, from `World.add`. Its attributes can be set, but `asleep` and `center_of_mass`."""

    kind: int = _field(_c.body_field, 0, _c.set_kind)
    velocity: Vec = _field(_c.body_field, 3, _c.set_velocity)
    spin: float = _field(_c.body_field, 4, _c.set_spin)
    mass: float = _field(_c.body_field, 5, _c.set_mass)
    inertia: float = _field(_c.body_field, 6, _c.set_inertia)
    linear_damping: float = _field(_c.body_field, 7, _c.set_linear_damping)
    angular_damping: float = _field(_c.body_field, 8, _c.set_angular_damping)
    gravity_scale: float = _field(_c.body_field, 9, _c.set_gravity_scale)
    tag: int = _field(_c.body_field, 10, _c.set_body_tag)
    lock_rotation: bool = _field(_c.body_field, 11, _c.lock_rotation)
    enabled: bool = _field(_c.body_field, 12, _c.set_enabled)
    asleep: bool = _field(_c.body_field, 13)
    center_of_mass: Vec = _field(_c.body_field, 14)

    @property
    def position(self) -> Vec:
        """Where its origin is. Setting this takes it past whatever lies between."""
        return _c.body_field(self._buffer, self._id, 1)

    @position.setter
    def position(self, position: Vec) -> None:
        _c.teleport(self._buffer, self._id, position, self.angle)

    @property
    def angle(self) -> float:
        """How it is turned, from -pi to pi."""
        return _c.body_field(self._buffer, self._id, 2)

    @angle.setter
    def angle(self, angle: float) -> None:
        _c.teleport(self._buffer, self._id, self.position, angle)

    @property
    def shapes(self) -> list[Shape]:
        """Its shapes, oldest first."""
        return [Shape(self._buffer, id) for id in _c.shapes(self._buffer, self._id)]

    def add(self, outline: Outline) -> Shape:
        """Give it one more shape."""
        return Shape(self._buffer, outline._create(self._buffer, self._id))

    def remove(self) -> None:
        """Take it out of its world for good, with its shapes and joints."""
        _c.remove_body(self._buffer, self._id)

    def wake(self) -> None:
        """Wake it, and all that sleeps with it."""
        _c.wake(self._buffer, self._id)

    def apply_force(self, force: Vec, at: Vec | None = None) -> None:
        """Push it throughout the next tick, at its centre of mass or at a point of the world."""
        if at is None:
            _c.apply_force(self._buffer, self._id, force)
        else:
            _c.apply_force_at(self._buffer, self._id, force, at)

    def apply_impulse(self, impulse: Vec, at: Vec | None = None) -> None:
        """Strike it, at its centre of mass or at a point of the world."""
        if at is None:
            _c.apply_impulse(self._buffer, self._id, impulse)
        else:
            _c.apply_impulse_at(self._buffer, self._id, impulse, at)

    def apply_torque(self, torque: float) -> None:
        """Twist it throughout the next tick."""
        _c.apply_torque(self._buffer, self._id, torque)

    def contacts(self) -> list[Contact]:
        """List what it touches."""
        return [Contact(self._buffer, values) for values in _c.contacts(self._buffer, self._id)]

    def walk(
        self,
        velocity: Vec,
        seconds: float = _TICK,
        *,
        drop_through: bool = False,
        max_slope: float = _EIGHTH_TURN,
        step_height: float = 0.25,
        up: Vec = (0, 1),
        mass: float = 0,
        push_force: float = -1,
    ) -> Movement:
        """Move a kinematic body as a character, once before each step. Gravity is yours to add.

        Its floors face `up`, and it weighs on them with `mass`; with 0, that of its figure. It
        pushes with at most `push_force` newtons; with -1, its weight on Earth.
        """
        buffer = self._buffer
        moved = _c.move_character(
            buffer,
            self._id,
            velocity,
            seconds,
            drop_through,
            max_slope,
            step_height,
            up,
            mass,
            push_force,
        )
        return Movement(buffer, moved)


def _set_material(index: int) -> Any:
    def write(buffer: bytearray, id: int, value: float) -> None:
        material = [_c.shape_field(buffer, id, field) for field in range(4)]
        material[index] = value
        _c.set_material(buffer, id, material)

    return write


class Shape(_Handle):
    """A shape of a body. That of a tile map is indexed by cell: `shape[column, row]`."""

    friction: float = _field(_c.shape_field, 0, _set_material(0))
    restitution: float = _field(_c.shape_field, 1, _set_material(1))
    surface_speed: float = _field(_c.shape_field, 2, _set_material(2))
    rolling_resistance: float = _field(_c.shape_field, 3, _set_material(3))
    density: float = _field(_c.shape_field, 4, _c.set_density)
    tag: int = _field(_c.shape_field, 5, _c.set_shape_tag)
    layers: int = _field(_c.shape_field, 6)
    mask: int = _field(_c.shape_field, 7)

    @property
    def body(self) -> Body:
        """The body that it belongs to."""
        return Body(self._buffer, _c.shape_field(self._buffer, self._id, 8))

    def set_filter(self, layers: int, mask: int) -> None:
        """Set the layers that it lies on, and those that it collides with."""
        _c.set_filter(self._buffer, self._id, layers, mask)

    def remove(self) -> None:
        """Take it off its body."""
        _c.remove_shape(self._buffer, self._id)

    def cell_at(self, point: Vec) -> Cell | None:
        """Find the cell of a tile map at a point. Cell (0, 0) is the lower left."""
        return _c.cell_at(self._buffer, self._id, point)

    def __getitem__(self, cell: Cell) -> int:
        return _c.get_tile(self._buffer, self._id, cell)

    def __setitem__(self, cell: Cell, tile: int) -> None:
        _c.set_tile(self._buffer, self._id, cell, tile)


class Joint(_Handle):
    """A joint, from `World.hinge` and its like. Of its attributes, only `length` can be set.

    `kind` is HINGE or one of its like. `stiffness` and `damping` are those of its spring, `axis` is
    that of a slider or a wheel, and `max_force` that of a drag; without one, each is zero.
    """

    angle: float = _field(_c.joint_field, 0)
    translation: float = _field(_c.joint_field, 1)
    length: float = _field(_c.joint_field, 2, _c.set_length)
    reaction_force: Vec = _field(_c.joint_field, 3)
    reaction_torque: float = _field(_c.joint_field, 4)
    anchor_a: Vec = _field(_c.joint_field, 5)
    anchor_b: Vec = _field(_c.joint_field, 6)
    kind: int = _field(_c.joint_field, 7)
    axis: Vec = _field(_c.joint_field, 12)
    stiffness: float = _field(_c.joint_field, 13)
    damping: float = _field(_c.joint_field, 14)
    max_force: float = _field(_c.joint_field, 15)
    collide: bool = _field(_c.joint_field, 16)
    active: bool = _field(_c.joint_field, 17)

    @property
    def bodies(self) -> tuple[Body, Body]:
        """The first body and the second. A drag has the same one twice."""
        a, b = _c.joint_field(self._buffer, self._id, 8)
        return Body(self._buffer, a), Body(self._buffer, b)

    @property
    def motor(self) -> tuple[float, float] | None:
        """The speed and the strength of its motor, if that is on."""
        motor = _c.joint_field(self._buffer, self._id, 9)
        return motor if motor[1] else None

    @property
    def limits(self) -> tuple[float, float] | None:
        """Its limits, if any. A rigid rod's are both its length, and a rigid wheel's both zero."""
        has_limits = _c.joint_field(self._buffer, self._id, 11)
        return _c.joint_field(self._buffer, self._id, 10) if has_limits else None

    @property
    def target(self) -> Vec | None:
        """The point that a drag pulls towards."""
        return self.anchor_a if self.kind == DRAG else None

    def set_motor(self, speed: float, strength: float) -> None:
        """Set its motor. A strength of zero switches that off."""
        _c.set_motor(self._buffer, self._id, speed, strength)

    def set_limits(self, lower: float, upper: float) -> None:
        """Stop it at two angles, or two distances."""
        _c.set_limits(self._buffer, self._id, lower, upper)

    def clear_limits(self) -> None:
        """Take its limits away."""
        _c.clear_limits(self._buffer, self._id)

    def set_target(self, point: Vec) -> None:
        """Move the point that a drag pulls towards."""
        _c.set_target(self._buffer, self._id, point)

    def remove(self) -> None:
        """Part its bodies."""
        _c.remove_joint(self._buffer, self._id)
