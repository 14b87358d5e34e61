use core::f32::consts::{PI, TAU};

use super::*;
use crate::Error;

fn points<const N: usize>(points: [(f32, f32); N]) -> [Vec2; N] {
    points.map(Vec2::from)
}

fn refused_for(outline: Outline) -> &'static str {
    match outline.footprint() {
        Err(Error::OutOfRange { name, .. }) => name,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_piece_takes_24_bytes() {
    assert_eq!((size_of::<Piece>(), align_of::<Piece>()), (24, 4));
}

#[test]
fn bad_numbers_are_refused_by_name() {
    let triangle = points([(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)]);
    for bad in [f32::NAN, f32::INFINITY, -2e6] {
        let (far, square) = (Vec2::new(0.0, bad), Outline::rectangle(1.0, 1.0));
        let with_far = [Vec2::ZERO, Vec2::X, far];
        for (outline, name) in [
            (Outline::rectangle(bad, 1.0), "width"),
            (Outline::rectangle(1.0, bad), "height"),
            (square.offset(far), "shape offset"),
            (square.angle(bad), "shape angle"),
            (Outline::circle(bad), "radius"),
            (Outline::capsule(Vec2::ZERO, Vec2::X, bad), "radius"),
            (Outline::segment(far, Vec2::X), "shape point"),
            (Outline::polygon(&triangle, bad), "rounding"),
            (Outline::polygon(&with_far, 0.0), "shape point"),
            (Outline::chain(&with_far, false), "shape point"),
        ] {
            assert_eq!(refused_for(outline), name);
        }
    }
}

#[test]
fn what_has_no_extent_is_refused() {
    let (twice, sliver) = ([Vec2::X; 2], points([(0.0, 0.0), (1.0, 0.0), (0.5, 0.001)]));
    assert_eq!(
        refused_for(Outline::capsule(Vec2::X, Vec2::X, 1.0)),
        "capsule length"
    );
    assert_eq!(
        refused_for(Outline::segment(Vec2::X, Vec2::X)),
        "segment length"
    );
    assert_eq!(
        refused_for(Outline::chain(&twice, false)),
        "chain segment length"
    );
    assert_eq!(
        refused_for(Outline::polygon(&sliver, 0.0)),
        "polygon thickness"
    );

    let line = points([(0.0, 0.0), (1.0, 2.0), (2.0, 4.0), (0.1, 0.2), (0.7, 1.4)]);
    for count in 0..=line.len() {
        let footprint = Outline::polygon(&line[..count], 0.1).footprint();
        assert_eq!(footprint, Err(Error::DegeneratePolygon));
    }
    for (count, looped) in [(0, false), (1, false), (2, true)] {
        let footprint = Outline::chain(&line[..count], looped).footprint();
        assert_eq!(footprint, Err(Error::ChainTooShort));
    }
}

#[test]
fn a_loop_closes_itself_whether_or_not_its_first_point_is_repeated() {
    let corners = points([(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (0.0, 0.0)]);
    for count in [3, 4] {
        let solid = Solid::new(Outline::chain(&corners[..count], true));
        assert_eq!(solid.pieces.len(), 3);
        for (piece, ends) in solid.pieces.iter().zip(corners.windows(2)) {
            let (start, end) = (ends[0], ends[1]);
            assert_eq!(
                piece.geometry(&solid.pool),
                Geometry::Segment { start, end }
            );
        }
    }
}

#[test]
fn a_polygon_has_no_vertex_limit() {
    let on_circle =
        |i: i32| Pose::new(Vec2::ZERO, (i * 77) as f32 * (TAU / 300.0)).to_world(Vec2::X);
    let ring: Vec<Vec2> = (0..300).map(on_circle).collect();
    assert_eq!(
        Solid::new(Outline::polygon(&ring, 0.0))
            .brute()
            .vertices
            .len(),
        300
    );
}

#[test]
fn pieces_follow_their_points_down_the_pool() {
    let corners = points([(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)]);
    for outline in [
        Outline::polygon(&corners, 0.1),
        Outline::chain(&corners, true),
        Outline::rectangle(1.0, 2.0).angle(1.0),
    ] {
        let solid = Solid::new(outline);
        let last = solid.pieces.len() - 1;
        let mut piece = outline.piece(last, 7);
        piece.shift_points_down(7);
        assert_eq!(
            (piece, piece.pool_range()),
            (solid.pieces[last], 0..solid.pool.len())
        );
    }
}

#[test]
fn a_capsule_has_the_mass_of_its_closed_form() {
    let solid = Solid::new(Outline::capsule(Vec2::ZERO, Vec2::new(2.0, 0.0), 0.5));
    let found = solid.pieces[0].mass_data(&[]);
    let (bar, caps) = (2.0, PI * 0.25);
    let inertia = bar * 5.0 / 12.0 + caps * (0.125 + 1.0 + 4.0 / (3.0 * PI));
    assert!((found.area - bar - caps).abs() < 1e-6 && (found.inertia - inertia).abs() < 1e-6);
    assert!((found.centroid - Vec2::X).length() < 1e-6);
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn a_hull_is_convex_and_holds_its_points(
        mut cloud in prop::collection::vec(point(1.0), 3..30),
        jitter in prop::collection::vec(point(1.0), 0..30),
    ) {
        let twins: Vec<_> = cloud.iter().zip(jitter).map(|(&p, by)| p + by * 2e-7).collect();
        cloud.extend(twins);
        let outline = Outline::polygon(&cloud, 0.0);
        prop_assume!(outline.footprint().is_ok());
        let solid = Solid::new(outline);
        let (vertices, normals) = solid.pool.split_at(solid.pool.len() / 2);
        for (vertex, normal) in vertices.iter().zip(normals) {
            prop_assert!(cloud.contains(vertex));
            prop_assert!(cloud.iter().all(|&p| normal.dot(p - *vertex) < 1e-4));
        }
    }

    #[test]
    fn bounds_and_lever_agree_with_the_vertices(solid in solid(), center in point(1.0)) {
        let (brute, bounds, piece) = (solid.brute(), solid.placed(0).bounds(), solid.pieces[0]);
        let corner = |sign: f32| Vec2::new(brute.support(Vec2::X * sign), brute.support(Vec2::Y * sign));
        prop_assert!((bounds.max - corner(1.0)).length() + (bounds.min + corner(-1.0)).length() < 1e-5);

        let distances = brute.vertices.iter().map(|&v| (v - solid.pose.to_world(center)).length());
        prop_assert!((piece.lever(&solid.pool, center) - distances.fold(0.0, f32::max)).abs() < 1e-5);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn mass_agrees_with_counting_cells(solid in solid()) {
        const CELLS: usize = 200;
        let (brute, bounds, piece) = (solid.brute(), solid.placed(0).bounds(), solid.pieces[0]);
        let found = piece.mass_data(&solid.pool);
        if brute.vertices.len() == 2 && brute.radius == 0.0 {
            prop_assert_eq!((found.area, found.inertia), (0.0, 0.0));
        }
        prop_assume!(solid.half_thickness() > 0.04);

        let (cell, centroid) = (bounds.size() / CELLS as f32, solid.pose.to_world(found.centroid));
        let center = |i| Vec2::new(((i % CELLS) as f32 + 0.5) * cell.x, ((i / CELLS) as f32 + 0.5) * cell.y);
        let cells = (0..CELLS * CELLS).map(|i| bounds.min + center(i));
        let arms: Vec<_> = cells.filter(|&p| brute.distance(p) < 0.0).map(|p| p - centroid).collect();
        let area = arms.len() as f32 * cell.x * cell.y;
        let inertia = arms.iter().map(|arm| arm.length_squared()).sum::<f32>() * cell.x * cell.y;
        let offset = arms.iter().fold(Vec2::ZERO, |sum, &arm| sum + arm) / arms.len() as f32;
        prop_assert!((found.area / area - 1.0).abs() < 0.01, "{found:?} {area}");
        prop_assert!((found.inertia / inertia - 1.0).abs() < 0.02, "{found:?} {inertia}");
        prop_assert!(offset.length() < cell.length());
    }
}
