use super::*;

/// Rounding, and the bias towards the first shape's face.
const TOLERANCE: f32 = 2e-4;

fn square(x: f32, y: f32) -> Solid {
    Solid::new(Outline::rectangle(1.0, 1.0)).at((x, y), 0.0)
}

fn polygon_square(x: f32, y: f32, rounding: f32) -> Solid {
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(Vec2::from);
    Solid::new(Outline::polygon(&corners, rounding)).at((x, y), 0.0)
}

fn segment(start: (f32, f32), end: (f32, f32)) -> Solid {
    Solid::new(Outline::segment(start.into(), end.into()))
}

/// Checks all that a manifold promises.
fn check(a: &Solid, b: &Solid, reach: f32) -> Result<(), TestCaseError> {
    let found = a.against(b, reach, 0.0)[0];
    let (a, b) = (a.brute(), b.brute());
    let truth = a.separation(&b);
    let points = &found.points[..found.count];
    let rounded = a.radius + b.radius > 0.0;

    prop_assert!((found.normal.length() - 1.0).abs() < 1e-5, "{found:?}");
    prop_assert!(
        (found.gap - a.gap_along(&b, found.normal)).abs() < TOLERANCE,
        "{found:?}"
    );
    prop_assert!(found.gap < truth + TOLERANCE, "{found:?} is over {truth}");
    if truth < 0.0 || (rounded && truth < reach) {
        let nearest = points
            .iter()
            .map(|p| p.separation)
            .fold(found.gap, f32::min);
        prop_assert!(nearest > found.gap - TOLERANCE, "{found:?}");
        prop_assert!(
            found.count > 0 || truth > -TOLERANCE,
            "{found:?} misses {truth}"
        );
    }
    if truth < -a.radius - b.radius {
        prop_assert!(found.gap > truth - TOLERANCE, "{found:?} is under {truth}");
    } else if rounded && truth < reach - TOLERANCE {
        let nearest = points.iter().map(|p| p.separation).fold(f32::MAX, f32::min);
        prop_assert!(
            (nearest - truth).abs() < TOLERANCE,
            "{found:?} is not {truth}"
        );
    }
    for point in points {
        prop_assert!(point.separation <= reach);
        // Stepping back by the radius from either surface must land on that shape's core.
        for (shape, sign) in [(&a, -1.0), (&b, 1.0)] {
            let step = sign * (0.5 * point.separation + shape.radius);
            let miss = shape.distance(point.position + found.normal * step) + shape.radius;
            prop_assert!(miss.abs() < TOLERANCE, "{found:?} is {miss} off");
        }
    }
    if let [first, second] = points {
        prop_assert!(found.normal.cross(second.position - first.position) > -1e-6);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn every_pair_agrees_with_brute_force(a in solid(), b in solid(), reach in 0.0f32..0.5) {
        check(&a, &b, reach)?;
    }

    #[test]
    fn so_does_every_pair_that_just_touches(a in solid(), mut b in solid(), gap in -0.01f32..0.01) {
        let found = a.against(&b, f32::MAX, 0.0)[0];
        b.pose.position += found.normal * (gap - found.gap);
        check(&a, &b, 0.02)?;
    }
}

#[test]
fn a_square_on_a_square_has_the_ends_of_the_shared_face() {
    for (below, above, height) in [
        (square(0.0, 0.0), square(0.25, 1.01), 0.505),
        (polygon_square(0.0, 0.0, 0.0), square(0.25, 1.01), 0.505),
        (
            polygon_square(0.0, 0.0, 0.1),
            polygon_square(0.25, 1.21, 0.1),
            0.605,
        ),
    ] {
        let found = below.against(&above, 0.02, GRAZE)[0];
        assert_eq!(
            (found.normal, found.count, found.corner_radius),
            (Vec2::Y, 2, 0.0)
        );
        for (point, x) in found.points.iter().zip([0.5, -0.25]) {
            assert!((point.position - Vec2::new(x, height)).length() < 1e-6);
            assert!((point.separation - 0.01).abs() < 1e-6);
        }
    }
}

#[test]
fn rounded_squares_stacked_exactly_keep_two_points() {
    let above = polygon_square(0.0, 0.0, 0.1).at((1e-4, 1.2), -1e-4);
    assert_eq!(
        polygon_square(0.0, 0.0, 0.1).against(&above, 0.02, GRAZE)[0].count,
        2
    );
}

#[test]
fn the_side_of_a_flush_tile_is_passed_but_a_step_is_not() {
    for tile in [
        square(0.0, -0.5),
        polygon_square(0.0, -0.5, 0.0),
        segment((-0.5, 0.0), (0.5, 0.0)),
    ] {
        for (sunk, count) in [(0.001, 0..1), (0.003, 1..3)] {
            let slider = square(-1.005, 0.5 - sunk);
            for found in [
                tile.against(&slider, 0.1, GRAZE)[0],
                slider.against(&tile, 0.1, GRAZE)[0],
            ] {
                assert!(count.contains(&found.count), "{found:?}");
                assert!((found.gap - 0.005).abs() < 1e-6);
            }
        }
    }
}

#[test]
fn a_segment_that_hits_end_on_is_no_graze() {
    let found = square(0.0, 0.0).against(&segment((0.1, 0.5), (0.1, 0.51)), 0.1, GRAZE)[0];
    assert_eq!((found.count, found.points[0].separation), (1, 0.0));
}

#[test]
fn segments_on_one_line_have_their_true_gap() {
    let found =
        segment((0.0, 0.0), (1.0, 0.0)).against(&segment((3.0, 0.0), (4.0, 0.0)), 0.1, GRAZE)[0];
    assert_eq!((found.normal, found.gap, found.count), (Vec2::X, 2.0, 0));
}

#[test]
fn only_corners_report_a_corner_radius() {
    let ball = |x, y| Solid::new(Outline::circle(0.25)).at((x, y), 0.0);
    let radius = |a: Solid, b: Solid| a.against(&b, 1.0, GRAZE)[0].corner_radius;
    assert_eq!(radius(ball(0.0, 0.0), ball(0.5, 0.0)), 0.5);
    assert_eq!(radius(square(0.0, 0.0), ball(0.7, 0.7)), 0.25);
    assert_eq!(radius(ball(0.4, 0.7), square(0.0, 0.0)), 0.0);
    assert_eq!(
        radius(segment((0.0, 0.0), (1.0, 0.0)), ball(1.1, 0.2)),
        0.25
    );
    assert_eq!(
        radius(
            polygon_square(0.0, 0.0, 0.25),
            polygon_square(1.3, 1.3, 0.25)
        ),
        0.5
    );
}

#[test]
fn distance_from_the_origin_costs_no_precision_in_the_gap() {
    for far in [square(8192.0, 8192.0), polygon_square(8192.0, 8192.0, 0.0)] {
        let tilted = square(0.0, 0.0).at((8192.0, 8193.0), 0.001);
        let gap = far.against(&tilted, 0.1, GRAZE)[0].gap;
        assert!((gap + 0.0005).abs() < 1e-6, "{gap}");
    }
}
