//! The narrow phase: the manifold of any two pieces.

mod boxes;
mod chain;
mod circles;
mod hulls;
mod tiles;

use super::hull::{Hull, Scratch};
use super::piece::Form;
use super::{Manifold, Placed};
pub(crate) use tiles::Tiles;

/// Metres by which one axis must beat another to replace it, so that ties do not flicker.
const AXIS_BIAS: f32 = 5e-5;

/// How `a` lies against `b`, with the points that are at most `reach` apart.
///
/// Pieces that face each other with less than `graze` in common sideways get no points. That is a
/// box meeting the side of the next flush tile, which it must slide onto and not run into. A
/// negative `graze` makes a face reach that far beyond its sharp corners, as a skin does.
#[inline(always)]
pub(crate) fn collide(a: &Placed, b: &Placed, reach: f32, graze: f32) -> Manifold {
    match (a.rectangle(), b.rectangle()) {
        (Some(a), Some(b)) => boxes::collide(a, b, reach, graze),
        _ => collide_others(a, b, reach, graze),
    }
}

/// The same, for all that is off the step's ordinary path, which keeps that to one more copy.
#[inline(never)]
pub(crate) fn collide_outlined(a: &Placed, b: &Placed, reach: f32, graze: f32) -> Manifold {
    collide(a, b, reach, graze)
}

#[inline(never)]
fn collide_others(a: &Placed, b: &Placed, reach: f32, graze: f32) -> Manifold {
    match (a.circle(), b.circle()) {
        (Some(a), Some(b)) => return circles::against_circle(a, b, reach),
        (None, Some(circle)) => {
            if let Some(rectangle) = a.rectangle() {
                return circles::against_rectangle(rectangle, circle, reach);
            }
        }
        (Some(circle), None) => {
            if let Some(rectangle) = b.rectangle() {
                let mut manifold = circles::against_rectangle(rectangle, circle, reach);
                manifold.flip();
                return manifold;
            }
        }
        (None, None) => {}
    }
    collide_as_hulls(a, b, reach, graze)
}

#[inline(never)]
fn collide_as_hulls(a: &Placed, b: &Placed, reach: f32, graze: f32) -> Manifold {
    // A link goes first, so that its own face wins ties; a circle goes last, having no face.
    let is_link = |placed: &Placed| matches!(placed.form(), Form::Link { .. });
    let swapped = a.circle().is_some() || (is_link(b) && !is_link(a));
    let (a, b) = if swapped { (b, a) } else { (a, b) };

    let origin = a.pose.position;
    let [scratch_a, scratch_b] = &mut [Scratch::default(); 2];
    let hull_a = Hull::new(a, origin, scratch_a);
    let hull_b = Hull::new(b, origin, scratch_b);
    let mut manifold = if hull_b.normals.is_empty() {
        let center = hull_b.pose.to_world(hull_b.vertices[0]);
        circles::against_hull(&hull_a, (center, hull_b.radius), reach)
    } else {
        hulls::collide(&hull_a, &hull_b, reach, graze)
    };

    if let Form::Link { ghosts, .. } = a.form() {
        chain::smooth(&mut manifold, &hull_a, ghosts, &hull_b, reach);
    }
    if let Form::Link { ghosts, .. } = b.form()
        && manifold.count > 0
    {
        manifold.flip();
        chain::smooth(&mut manifold, &hull_b, ghosts, &hull_a, reach);
        manifold.flip();
    }

    for point in &mut manifold.points {
        point.position += origin;
    }
    if swapped {
        manifold.flip();
    }
    manifold
}
