"""2D rigid-body physics for MicroPython. Units are SI, y is up, and angles are radians.

The files of this package and the native code are merged into one module, `tumblebox.mpy`, in which
they share their globals. So they import each other only for type checkers, as does this file.
Their names are private, since a board has no submodules to import.
"""

from ._bodies import (
    DISTANCE,
    DRAG,
    DYNAMIC,
    FIXED,
    HINGE,
    KINEMATIC,
    ROPE,
    SLIDER,
    WELD,
    WHEEL,
    Body,
    Joint,
    Shape,
)
from ._outlines import (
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
from ._reports import BEGIN, END, HIT, Approach, CastHit, Contact, Event, Movement, Surface
from ._world import Camera, Error, RemovedError, World, WorldFullError

__all__ = [
    "BEGIN",
    "DISTANCE",
    "DRAG",
    "DYNAMIC",
    "END",
    "FIXED",
    "HINGE",
    "HIT",
    "KINEMATIC",
    "ROPE",
    "SLIDER",
    "WELD",
    "WHEEL",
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
