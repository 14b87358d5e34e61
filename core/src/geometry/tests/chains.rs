use core::f32::consts::FRAC_PI_4;

use super::*;

const REACH: f32 = 0.1;

fn chain(points: &[(f32, f32)]) -> Solid {
    let points: Vec<Vec2> = points.iter().map(|&p| p.into()).collect();
    Solid::new(Outline::chain(&points, false))
}

/// One of each kind, all reaching 0.25 m above and below their origin.
fn sliders() -> [Solid; 4] {
    let corners = [(-0.2, -0.2), (0.2, -0.2), (0.2, 0.2), (-0.2, 0.2)].map(Vec2::from);
    [
        Outline::rectangle(0.5, 0.5),
        Outline::circle(0.25),
        Outline::capsule(corners[0] - corners[1], Vec2::ZERO, 0.25),
        Outline::polygon(&corners, 0.05),
    ]
    .map(Solid::new)
}

/// The manifolds with points, whichever shape is given first.
fn touching(chain: &Solid, other: &Solid) -> Vec<Manifold> {
    let mut found = chain.against(other, REACH, GRAZE);
    for (index, forwards) in found.iter().enumerate() {
        let backwards = collide(&other.placed(0), &chain.placed(index), REACH, GRAZE);
        assert_eq!(
            (backwards.normal, backwards.count),
            (-forwards.normal, forwards.count)
        );
    }
    found.retain(|manifold| manifold.count > 0);
    found
}

fn deepest(manifolds: &[Manifold]) -> f32 {
    let points = manifolds.iter().flat_map(|m| &m.points[..m.count]);
    points.map(|p| p.separation).fold(f32::MAX, f32::min)
}

#[test]
fn nothing_catches_on_either_side_of_a_straight_chain() {
    let line = [(-2.0, 0.0), (-0.1, 0.0), (0.0, 0.0), (2.0, 0.0)];
    for turn in [0.0, 0.7] {
        let floor = chain(&line).at(Vec2::ZERO, turn);
        for slider in sliders() {
            for (side, sunk) in [(1.0, 0.0), (1.0, 0.01), (-1.0, 0.001), (-1.0, 0.01)] {
                for step in -400..400 {
                    let local = (step as f32 * 0.002, side * (0.25 - sunk));
                    let slider = slider.clone().at(floor.pose.to_world(local), turn);
                    let found = touching(&floor, &slider);
                    assert!((deepest(&found) + sunk).abs() < 1e-4, "{local:?} {found:?}");
                    for manifold in found {
                        let normal = floor.pose.rotation.unrotate(manifold.normal);
                        assert!(
                            normal.x.abs() < 2e-4 && normal.y * side > 0.0,
                            "{local:?} {manifold:?}"
                        );
                        assert!((manifold.gap + sunk).abs() < 1e-4);
                    }
                }
            }
        }
    }
}

#[test]
fn a_box_sunk_into_a_cliff_slides_past_its_top() {
    let cliff = chain(&[(-2.0, 0.0), (0.0, 0.0), (0.0, -2.0)]);
    for step in -200..100 {
        let climber = sliders()[0].clone().at((0.24, step as f32 * 0.002), 0.0);
        for manifold in touching(&cliff, &climber) {
            assert_eq!(manifold.normal, Vec2::X, "at step {step}");
        }
    }
}

#[test]
fn a_corner_that_lands_on_a_vertex_is_held() {
    for rise in [-0.1, 0.0, 0.1] {
        let floor = chain(&[(-1.0, rise), (0.0, 0.0), (1.0, rise)]);
        let diamond = sliders()[0]
            .clone()
            .at((0.0, 0.125f32.sqrt() - 0.01), FRAC_PI_4);
        let found = touching(&floor, &diamond);
        assert!((deepest(&found) + 0.01).abs() < 1e-4, "{rise} {found:?}");
        assert!(found.iter().all(|manifold| manifold.normal.y > 0.99));
    }
}

#[test]
fn a_ramp_is_seen_before_it_is_reached() {
    let ramp = chain(&[(-2.0, 0.0), (0.0, 0.0), (2.0, 1.0)]);
    let slider = sliders()[0].clone().at((-0.3, 0.249), 0.0);
    let found = ramp.against(&slider, REACH, GRAZE)[1];
    let normal = Vec2::new(-1.0, 2.0).normalized().unwrap();
    assert!(found.count > 0 && (found.normal - normal).length() < 1e-6);
    assert!((deepest(&[found]) - normal.dot(Vec2::new(-0.05, -0.001))).abs() < 1e-6);
}

#[test]
fn a_ball_rolls_round_a_crest_and_off_an_open_end() {
    let roof = chain(&[(-1.0, -1.0), (0.0, 0.0), (1.0, -1.0)]);
    for (vertex, normal) in [((0.0, 0.0), (0.28, 0.96)), ((1.0, -1.0), (0.8, -0.6))] {
        let normal = Vec2::from(normal);
        let ball = sliders()[1]
            .clone()
            .at(Vec2::from(vertex) + normal * 0.25, 0.0);
        let found = touching(&roof, &ball);
        assert!(!found.is_empty());
        assert!(
            found
                .iter()
                .all(|m| (m.normal - normal).length() < 1e-5 && m.corner_radius == 0.25)
        );
    }
}

#[test]
fn a_chain_slides_over_a_chain() {
    let floor = chain(&[(-2.0, 0.0), (0.0, 0.0), (2.0, 0.0)]);
    let sledge = [(-0.3, 0.3), (-0.3, 0.0), (0.0, 0.0), (0.3, 0.0), (0.3, 0.3)];
    for step in -200..200 {
        let sledge = chain(&sledge).at((step as f32 * 0.002, 0.001), 0.0);
        let pairs = (0..8).map(|pair| (floor.placed(pair / 4), sledge.placed(pair % 4)));
        let mut found: Vec<_> = pairs.map(|(a, b)| collide(&a, &b, REACH, GRAZE)).collect();
        found.retain(|manifold| manifold.count > 0);
        assert!((deepest(&found) - 0.001).abs() < 1e-6);
        assert!(
            found.iter().all(|manifold| manifold.normal == Vec2::Y),
            "{step} {found:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]

    /// Smoothing may neither lose a contact nor make one up.
    #[test]
    fn rough_ground_holds_what_touches_it(
        heights in prop::collection::vec(number(-0.3, 0.3), 21),
        mut body in solid(),
        side in prop::sample::select(&[1.0, -1.0][..]),
        sunk in 0.001f32..0.005,
    ) {
        prop_assume!(body.half_thickness() > 0.02);
        let points: Vec<_> = (-10..).zip(heights).map(|(i, y)| (i as f32 * 0.5, y)).collect();
        let ground = chain(&points);
        let links: Vec<_> = points.windows(2).map(|ends| chain(ends).brute()).collect();
        let separation = |body: &Solid| {
            let body = body.brute();
            links.iter().map(|link| link.separation(&body)).fold(f32::MAX, f32::min)
        };
        body.pose.position.y += side * 3.5;
        for _ in 0..12 {
            body.pose.position.y -= side * separation(&body);
        }
        body.pose.position.y -= side * sunk;
        let truth = separation(&body);
        prop_assume!(truth < -1e-4);

        let found = touching(&ground, &body);
        prop_assert!(deepest(&found) < 0.0, "{found:?} misses {truth}");
        for manifold in &found {
            prop_assert!(manifold.gap.min(deepest(&found)) > -2.0 * sunk, "{manifold:?}");
        }
    }
}
