"""What a world tells of: events, contacts and hits. Points and normals are in the world."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._bodies import Body, Shape
    from ._types import Cell, Vec

BEGIN = 0
END = 1
HIT = 2


class _Pair:
    """Two shapes that meet. `normal` points from the first to the second.

    `body_tags` and `shape_tags` can be read even where the handles cannot: in a hook, or after a
    removal. `cell` is set if the first shape is a tile map.
    """

    def __init__(self, buffer: bytearray, values: Any) -> None:
        body_a, body_b, shape_a, shape_b, body_tags, shape_tags, cell, point, normal, speed = values
        self.bodies: tuple[Body, Body] = (Body(buffer, body_a), Body(buffer, body_b))
        self.shapes: tuple[Shape, Shape] = (Shape(buffer, shape_a), Shape(buffer, shape_b))
        self.body_tags: tuple[int, int] = body_tags
        self.shape_tags: tuple[int, int] = shape_tags
        self.cell: Cell | None = cell
        self.point: Vec = point
        self.normal: Vec = normal
        self.speed: float = speed

    def other(self, body: Body) -> Body | None:
        """The body that `body` met, if it is one of the two."""
        first, second = self.bodies
        return second if body == first else first if body == second else None


class Event(_Pair):
    """A pair's BEGIN or END of touching, or its HIT. In an END, either may have been removed."""

    def __init__(self, buffer: bytearray, pair: Any, news: Any) -> None:
        super().__init__(buffer, pair)
        self.kind: int = news[0]
        self.impulse: float = news[1]


class Approach(_Pair):
    """A pair that is about to touch. A hook may set `collide`, `friction` and `restitution`."""

    def __init__(self, buffer: bytearray, pair: Any, mixture: Any) -> None:
        super().__init__(buffer, pair)
        self.collide: bool = True
        self.friction: float = mixture[0]
        self.restitution: float = mixture[1]


class Contact:
    """Where a body's own `shape` touches `other_shape`. `cell` is set if either is a tile map.

    The body is pushed along `normal`. It feels `force`, which gives `impulse` along the normal over
    a tick. They are estimates if the world had no room for the pair.
    """

    def __init__(self, buffer: bytearray, values: Any) -> None:
        self.shape: Shape = Shape(buffer, values[0])
        self.other_body: Body = Body(buffer, values[1])
        self.other_shape: Shape = Shape(buffer, values[2])
        self.cell: Cell | None = values[3]
        self.point: Vec = values[4]
        self.normal: Vec = values[5]
        self.force: Vec = values[6]
        self.impulse: float = values[7]
        self.is_estimate: bool = values[8]


class _Place:
    """A point on a shape, with the normal out of it, and the cell if it is a tile map."""

    def __init__(self, buffer: bytearray, values: Any) -> None:
        self.body: Body = Body(buffer, values[0])
        self.shape: Shape = Shape(buffer, values[1])
        self.cell: Cell | None = values[2]
        self.point: Vec = values[3]
        self.normal: Vec = values[4]


class CastHit(_Place):
    """What a ray or a cast meets, after a `fraction` of its travel."""

    def __init__(self, buffer: bytearray, values: Any) -> None:
        super().__init__(buffer, values)
        self.fraction: float = values[5]


class Surface(_Place):
    """A floor, a wall or a ceiling, with its `friction`."""

    def __init__(self, buffer: bytearray, values: Any) -> None:
        super().__init__(buffer, values)
        self.friction: float = values[5]


class Movement:
    """What a character met in a tick. Begin the next with `velocity`."""

    def __init__(self, buffer: bytearray, values: Any) -> None:
        (velocity, squeezed), floor, wall, ceiling = values
        self.velocity: Vec = velocity
        self.squeezed: bool = squeezed
        self.floor: Surface | None = floor and Surface(buffer, floor)
        self.wall: Surface | None = wall and Surface(buffer, wall)
        self.ceiling: Surface | None = ceiling and Surface(buffer, ceiling)
