"""Descriptions of shapes, for `World.add` and `Body.add`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any, Unpack

    from ._types import ShapeOptions, Vec, _c

_ORIGIN = (0, 0)
_ALL_LAYERS = -1
# The values of tbGeometryKind.
_BOX, _CIRCLE, _CAPSULE, _SEGMENT, _POLYGON, _CONCAVE, _CHAIN, _LOOP = range(8)


class Outline:
    """What all descriptions share. One can be used for any number of shapes.

    It is turned by `angle`, and then moved by `offset` from its body's origin. `density` is in
    kg/m², and `surface_speed` makes a conveyor. Two shapes collide if each lies on one of the
    `layers` in the other's `mask`. A `sensor` lets all through and tells of it, `one_way` is solid
    only from above, `events` asks for those, and `hooked` has `World.hook` called.
    """

    def __init__(
        self,
        *,
        offset: Vec = _ORIGIN,
        angle: float = 0,
        density: float = 1,
        friction: float = 0.6,
        restitution: float = 0,
        surface_speed: float = 0,
        rolling_resistance: float = 0,
        layers: int = 1,
        mask: int = _ALL_LAYERS,
        tag: int = 0,
        sensor: bool = False,
        one_way: bool = False,
        events: bool = False,
        hooked: bool = False,
    ) -> None:
        self._offset = offset
        self._angle = angle
        self._material = (friction, restitution, surface_speed, rolling_resistance)
        self._traits = (density, layers, mask, tag, sensor, one_way, events, hooked)

    def _form(
        self,
        kind: int,
        size: Vec = _ORIGIN,
        radius: float = 0,
        ends: tuple[Vec, Vec] = (_ORIGIN, _ORIGIN),
        points: Sequence[Vec] = (),
    ) -> None:
        self._geometry = (kind, self._offset, self._angle, size, radius, ends, tuple(points))

    def _create(self, buffer: bytearray, body: int) -> int:
        return _c.create_shape(buffer, body, self._material, self._traits, self._geometry)


class Box(Outline):
    """A rectangle of this full width and height."""

    def __init__(self, width: float, height: float, **options: Unpack[ShapeOptions]) -> None:
        super().__init__(**options)
        self._form(_BOX, size=(width, height))


class Circle(Outline):
    """A disc."""

    def __init__(self, radius: float, **options: Unpack[ShapeOptions]) -> None:
        super().__init__(**options)
        self._form(_CIRCLE, radius=radius)


class Capsule(Outline):
    """All that lies within `radius` of the line from `start` to `end`."""

    def __init__(
        self, start: Vec, end: Vec, radius: float, **options: Unpack[ShapeOptions]
    ) -> None:
        super().__init__(**options)
        self._form(_CAPSULE, radius=radius, ends=(start, end))


class Segment(Outline):
    """A line with no thickness and no mass."""

    def __init__(self, start: Vec, end: Vec, **options: Unpack[ShapeOptions]) -> None:
        super().__init__(**options)
        self._form(_SEGMENT, ends=(start, end))


class Polygon(Outline):
    """The convex hull of some points, grown by `rounding`."""

    def __init__(
        self, points: Sequence[Vec], *, rounding: float = 0, **options: Unpack[ShapeOptions]
    ) -> None:
        super().__init__(**options)
        self._form(_POLYGON, radius=rounding, points=points)


class Concave(Outline):
    """All that an outline of up to 128 points encloses, which may have dents."""

    def __init__(self, points: Sequence[Vec], **options: Unpack[ShapeOptions]) -> None:
        super().__init__(**options)
        self._form(_CONCAVE, points=points)


class Chain(Outline):
    """Segments from each point to the next, for terrain. A `loop` is closed."""

    def __init__(
        self, points: Sequence[Vec], *, loop: bool = False, **options: Unpack[ShapeOptions]
    ) -> None:
        super().__init__(**options)
        self._form(_LOOP if loop else _CHAIN, points=points)


class Tile:
    """The forms of a cell. A slope that is upside down is mirrored top to bottom, for a ceiling.

    Add MATERIAL once for the first of a map's `materials`, twice for the second, and so on.
    """

    EMPTY = 0
    SOLID = 1
    ONE_WAY = 2
    RISING = 3
    FALLING = 4
    RISING_LOW = 5
    RISING_HIGH = 6
    FALLING_HIGH = 7
    FALLING_LOW = 8
    RISING_UPSIDE_DOWN = 9
    FALLING_UPSIDE_DOWN = 10
    RISING_LOW_UPSIDE_DOWN = 11
    RISING_HIGH_UPSIDE_DOWN = 12
    FALLING_HIGH_UPSIDE_DOWN = 13
    FALLING_LOW_UPSIDE_DOWN = 14
    MATERIAL = 16


class Material:
    """What some cells of a tile map are made of."""

    def __init__(
        self,
        *,
        friction: float = 0.6,
        restitution: float = 0,
        surface_speed: float = 0,
        rolling_resistance: float = 0,
    ) -> None:
        self._values = (friction, restitution, surface_speed, rolling_resistance)


_LEGEND = {"#": Tile.SOLID, "-": Tile.ONE_WAY, "/": Tile.RISING, "\\": Tile.FALLING}


class TileMap(Outline):
    """A cell for each letter of a picture, whose first line is the top row.

    Its lower left corner is at the origin of its body, which must be fixed or kinematic. `legend`
    gives each letter's `Tile`, and any other is empty. The default has #, -, / and a backslash.
    """

    def __init__(
        self,
        picture: Sequence[str],
        cell_size: float = 1,
        *,
        legend: Mapping[str, int] = _LEGEND,
        materials: Sequence[Material] = (),
        **options: Unpack[ShapeOptions],
    ) -> None:
        super().__init__(**options)
        if isinstance(picture, str):
            raise TypeError("a picture is a list of lines")
        if self._angle:
            raise ValueError("a tile map has no angle of its own; turn its body")
        columns, rows = max((len(line) for line in picture), default=0), len(picture)
        tiles = bytearray(columns * rows)
        for row, line in enumerate(reversed(picture)):
            for column, letter in enumerate(line):
                tiles[row * columns + column] = legend.get(letter, Tile.EMPTY)
        made_of = [material._values for material in materials]
        self._layout: Any = (columns, rows, cell_size, self._offset, made_of, tiles)

    def _create(self, buffer: bytearray, body: int) -> int:
        return _c.create_tile_map(buffer, body, self._material, self._traits, self._layout)
