"""What only type checkers need. It is no part of the module."""

from typing import Any, TypeAlias, TypedDict

from ._bodies import Body

Vec: TypeAlias = tuple[float, float]
Cell: TypeAlias = tuple[int, int]

_c: Any
"""The native functions."""


class ShapeOptions(TypedDict, total=False):
    """The keywords that every outline takes. `Outline` explains them."""

    offset: Vec
    angle: float
    density: float
    friction: float
    restitution: float
    surface_speed: float
    rolling_resistance: float
    layers: int
    mask: int
    tag: int
    sensor: bool
    one_way: bool
    events: bool
    hooked: bool


class JointOptions(TypedDict, total=False):
    """The keywords of a joint. One that its kind has no use for raises `Error`."""

    limits: tuple[float, float]
    """The lower and the upper: an angle for a hinge, and otherwise metres."""
    motor: tuple[float, float]
    """Its speed, and the most force or torque that it has."""
    spring: tuple[float, float]
    """Its frequency in hertz, and its damping ratio."""
    length: float
    """That of a rod or a rope, if not the distance between its points."""
    max_force: float
    """The hardest that a drag pulls, in newtons."""
    collide: bool
    """Whether the two bodies collide with each other."""


class QueryOptions(TypedDict, total=False):
    """The keywords of a query: the layers to find, a body to skip, and whether to find sensors."""

    mask: int
    ignore: Body | None
    sensors: bool
    respect_one_way: bool
    """Whether a cast meets a one-way platform only where a body would land on it."""
