use super::*;

fn probe(at: Vec2) -> Solid {
    Solid {
        pieces: [Piece::point()].to_vec(),
        pool: Vec::new(),
        pose: Pose::new(at, 0.0),
    }
}

fn mover() -> impl Strategy<Value = Solid> {
    prop_oneof![solid(), point(1.0).prop_map(probe)]
}

proptest! {
    #![proptest_config(seeded(5_000))]

    #[test]
    fn overlap_agrees_with_brute_force(a in mover(), b in solid()) {
        let (brute_a, brute_b) = (a.brute(), b.brute());
        let truth = brute_a.separation(&brute_b);
        prop_assert!(truth.abs() < 1e-4 || a.placed(0).overlaps(&b.placed(0)) == (truth < 0.0));
    }

    #[test]
    fn a_cast_stops_at_the_first_touch(mut mover in mover(), target in solid(), back in point(3.0), aim in point(1.0)) {
        mover.pose.position += back;
        let travel = aim - back * 1.5;
        let moved = |fraction: f32| {
            let mut brute = mover.brute();
            brute.vertices.iter_mut().for_each(|vertex| *vertex += travel * fraction);
            brute
        };
        let fixed = target.brute();
        prop_assume!(moved(0.0).separation(&fixed) > 1e-3);

        let touch = mover.placed(0).cast(travel, &target.placed(0));
        // The ground covered on the way is convex too, and must be clear.
        let end = touch.map_or(1.0, |touch| touch.fraction - 1e-3 / travel.length());
        let mut covered = moved(0.0);
        covered.vertices.extend(moved(end).vertices);
        let axes = covered.axes(&fixed).chain(moved(0.0).axes(&fixed)).chain(travel.perp().normalized());
        let gaps = axes.flat_map(|axis| [axis, -axis]).map(|axis| covered.gap_along(&fixed, axis));
        prop_assert!(gaps.fold(f32::MIN, f32::max) > -1e-5, "{touch:?}");

        if let Some(touch) = touch {
            let there = moved(touch.fraction);
            prop_assert!(fixed.gap_along(&there, touch.normal).abs() < 2e-4, "{touch:?}");
            prop_assert!(fixed.distance(touch.point).abs() < 2e-4, "{touch:?}");
            prop_assert!(there.distance(touch.point).abs() < 2e-4, "{touch:?}");
            prop_assert!(touch.normal.dot(travel) < 0.0 && !touch.began_inside());
        }
    }
}

#[test]
fn what_touches_from_the_start_may_leave_or_slide_but_not_go_in() {
    let floor = Solid::new(Outline::rectangle(10.0, 1.0));
    for sunk in [0.0, 0.001] {
        let crate_ = Solid::new(Outline::rectangle(1.0, 1.0)).at((0.0, 1.0 - sunk), 0.0);
        let cast = |travel| crate_.placed(0).cast(travel, &floor.placed(0));
        assert_eq!((cast(Vec2::X), cast(Vec2::Y)), (None, None));
        let touch = cast(-Vec2::Y).unwrap();
        assert_eq!(
            (touch.fraction, touch.normal, touch.began_inside()),
            (0.0, Vec2::Y, sunk > 0.0)
        );
    }
}
