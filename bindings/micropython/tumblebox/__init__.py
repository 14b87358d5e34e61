"""2D rigid-body physics for MicroPython. Units are SI, y is up, and angles are radians.

The files of this package and the native code are merged into one module, `tumblebox.mpy`, in which
they share their globals. So they import each other only for type checkers, as does this file.
"""

from .bodies import DYNAMIC, FIXED, KINEMATIC, Body, Joint, Shape
from .outlines import (
    Box,
    Capsule,
    Chain,
    Circle,
    Concave,
    Material,
    Outline,
    Polygon,
    Segment,
    Tile,
    TileMap,
)
from .reports import BEGIN, END, HIT, Approach, CastHit, Contact, Event, Movement, Surface
from .world import Camera, Error, RemovedError, World, WorldFullError

__all__ = [
    "BEGIN",
    "DYNAMIC",
    "END",
    "FIXED",
    "HIT",
    "KINEMATIC",
    "Approach",
    "Body",
    "Box",
    "Camera",
    "Capsule",
    "CastHit",
    "Chain",
    "Circle",
    "Concave",
    "Contact",
    "Error",
    "Event",
    "Joint",
    "Material",
    "Movement",
    "Outline",
    "Polygon",
    "RemovedError",
    "Segment",
    "Shape",
    "Surface",
    "Tile",
    "TileMap",
    "World",
    "WorldFullError",
]
