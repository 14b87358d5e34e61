//! Keeps the manual true: its code runs as doctests, and its sizes are measured.

#[doc = include_str!("../../README.md")]
#[cfg(doctest)]
struct Readme;

#[doc = include_str!("../../docs/making-a-game.md")]
#[cfg(doctest)]
struct MakingAGame;

#[cfg(test)]
mod tests {
    use tumblebox::{Body, BodyId, Error, Joint, Material, Shape, TileMap, Vec2, World};

    /// The bytes that `add` takes in a world of two bodies.
    fn cost<T>(add: impl FnOnce(&mut World, [BodyId; 2]) -> Result<T, Error>) -> usize {
        let mut buffer = [0; 8192];
        let mut world = World::new(&mut buffer);
        let bodies = [Body::fixed(), Body::dynamic().at((0.0, 1.0))]
            .map(|body| world.add_body(body, &[Shape::square(1.0)]).unwrap());
        let before = world.memory().used;
        add(&mut world, bodies).unwrap();
        world.memory().used + world.memory().cache - before
    }

    #[test]
    fn the_table_of_sizes_is_right() {
        let shape = |shape| cost(|world, [body, _]| world.add_shape(body, shape));
        let points = [Vec2::ZERO, Vec2::X, Vec2::new(1.0, 1.0), Vec2::Y];
        let polygon = |corners| shape(Shape::polygon(&points[..corners]));
        let chain = |segments: usize| shape(Shape::chain(&points[..=segments]));
        let map = TileMap::new(200, 30, 0.5);
        let sizes = [
            ("body", cost(|world, _| world.add_body(Body::fixed(), &[]))),
            (
                "rectangle, circle, capsule or segment",
                shape(Shape::circle(1.0)),
            ),
            ("polygon of three corners", polygon(3)),
            ("each further corner", polygon(4) - polygon(3)),
            ("chain of one segment", chain(1)),
            ("each further segment", chain(2) - chain(1)),
            ("tile map of 200 by 30 cells", shape(Shape::tile_map(&map))),
            (
                "each material of a map",
                shape(Shape::tile_map(&map.materials(&[Material::new()])))
                    - shape(Shape::tile_map(&map)),
            ),
            (
                "a shape's tag, surface speed and rolling resistance, if it has any",
                shape(Shape::square(1.0).tag(1).surface_speed(1.0)) - shape(Shape::square(1.0)),
            ),
            (
                "joint",
                cost(|world, [a, b]| world.add_joint(Joint::weld(a, b, Vec2::Y))),
            ),
            (
                "thruster or spring",
                cost(|world, [_, body]| world.add_thruster(body, Vec2::X, Vec2::Y)),
            ),
            ("cached contact", cost(|world, _| world.step(1.0 / 60.0))),
        ];
        let table = sizes
            .map(|(thing, bytes)| format!("| {thing} | {bytes} |\n"))
            .concat();
        let manual = include_str!("../../docs/making-a-game.md").replace('\r', "");
        assert!(
            manual.contains(&table),
            "docs/making-a-game.md should say:\n{table}"
        );
    }
}
