//! Solid bodies from outlines with dents.

use std::f32::consts::TAU;

use tumblebox::{Error, QueryFilter};

use super::*;
use crate::rig::*;

fn points<const N: usize>(points: [(i8, i8); N]) -> [Vec2; N] {
    points.map(|(x, y)| Vec2::new(x.into(), y.into()))
}

fn sides(outline: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    outline
        .iter()
        .copied()
        .zip(outline.iter().copied().cycle().skip(1))
}

/// A star, or a skyline on a grid whose points often lie on one line.
fn random_outline(dice: &mut Dice) -> Vec<Vec2> {
    let count = dice.count(4, 40);
    let mut outline: Vec<_> = if dice.count(0, 1) == 0 {
        (0..count)
            .map(|it| toward(TAU * it as f32 / count as f32) * dice.between(0.3, 3.0))
            .collect()
    } else {
        let roofs = (0..count).map(|it| (0.25 * it as f32 - 3.0, dice.count(0, 3) as f32));
        let corners = roofs.flat_map(|(x, y)| [Vec2::new(x, y), Vec2::new(x + 0.25, y)]);
        corners
            .chain([
                Vec2::new(0.25 * count as f32 - 3.0, -1.0),
                Vec2::new(-3.0, -1.0),
            ])
            .collect()
    };
    if dice.count(0, 1) == 0 {
        outline.reverse();
    }
    outline
}

#[test]
fn the_parts_fill_the_outline_and_no_more() {
    for mut dice in seeds(100) {
        let (mut world, outline) = (earth(), random_outline(&mut dice));
        let body = add(&mut world, Body::dynamic(), Shape::concave(&outline));
        let area = 0.5 * sides(&outline).map(|(a, b)| a.cross(b)).sum::<f32>();
        assert_within_share(world.body(body).unwrap().mass(), area.abs(), 1e-4);
        for _ in 0..50 {
            let point = dice.vector(3.0);
            let crosses = |&(a, b): &(Vec2, Vec2)| {
                (a.y > point.y) != (b.y > point.y) && (b - a).cross(point - a) * (b.y - a.y) > 0.0
            };
            let parts = world
                .overlap_point(point, QueryFilter::new())
                .unwrap()
                .count();
            assert_eq!(
                parts,
                sides(&outline).filter(crosses).count() % 2,
                "{point:?} in {outline:?}"
            );
        }
        world.remove_body(body).unwrap();
        assert_eq!(world.memory().used, 0);
    }
}

#[test]
fn a_cup_holds_a_ball() {
    let mut world = earth();
    add_floor(&mut world, |it| it);
    let outline = points([
        (-2, 0),
        (2, 0),
        (2, 3),
        (1, 3),
        (1, 1),
        (-1, 1),
        (-1, 3),
        (-2, 3),
    ])
    .map(|it| it * 0.2);
    let cup = add(&mut world, Body::dynamic(), Shape::concave(&outline));
    let ball = add(
        &mut world,
        Body::dynamic().at((0.02, 2.0)),
        Shape::circle(0.1),
    );
    assert_eq!(run(&mut world, 3.0).awake, 0);
    assert_near(position(&world, ball).y, 0.3, 0.003);
    let cup = world.body(cup).unwrap();
    assert_eq!((cup.shapes().count(), cup.shape_ids().count()), (3, 1));
}

#[test]
fn an_outline_that_crosses_or_touches_itself_is_refused() {
    let mut world = earth();
    let mut refusal = |outline: &[Vec2]| {
        world
            .add_body(Body::dynamic(), &[Shape::concave(outline)])
            .unwrap_err()
    };
    let crossed = refusal(&points([(0, 0), (4, 0), (4, 4), (2, -1), (0, 4)]));
    assert_eq!(
        crossed.to_string(),
        "the outline crosses itself: the sides after points 0 and 2 meet"
    );
    for touching in [
        &points([(0, 0), (4, 0), (4, 4), (2, 0), (0, 4)])[..],
        &points([(0, 0), (2, 2), (4, 0), (4, 4), (2, 2), (0, 4)]),
        &points([(0, 0), (4, 0), (4, 4), (4, 6), (4, 3), (0, 4)]),
    ] {
        assert!(
            matches!(refusal(touching), Error::SelfCrossing { .. }),
            "{touching:?}"
        );
    }
    assert_eq!(
        refusal(&points([(0, 0), (1, 1), (2, 2)])),
        Error::DegeneratePolygon
    );
    assert_eq!(refusal(&[]), Error::DegeneratePolygon);
    let many: Vec<_> = (0..129).map(|it| toward(0.04 * it as f32)).collect();
    assert!(refusal(&many).to_string().contains("number of points"));
    assert!(
        world
            .add_body(Body::dynamic(), &[Shape::concave(&many[1..])])
            .is_ok()
    );
}
