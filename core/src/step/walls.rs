//! The invariant that no shape's centre crosses a *wall*: a fixed or kinematic shape.
//!
//! No number of sweeps can promise that in a crush, so it is checked afterwards, in the wall's frame.
//! A body that has crossed goes back to where it was. A wall that stands still has the last word, so
//! the overlap goes to the other side, and a joint that pulls against it stretches.
//!
//! Few bodies need the check. A pair with a wall never has the budget to take a centre across, so
//! only those are *guarded* that are found deep in a wall, or fast near one, or change trajectory.

use super::collision_world::CollisionWorld;
use super::search::PairSearch;
use super::trajectory::Trajectory;
use crate::broad_phase::{Bounds, Search};
use crate::geometry::{Piece, Placed};
use crate::math::{Aabb, Pose, Rotation, Vec2, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::store::{Pair, PairFlags, Shapes, shape_ring};

/// The size of a shape's centre, in tolerances. Rounding could let a mere point slip through a wall
/// that it slides along.
const CORE: f32 = 0.5;

/// Has a body checked at the end of this sub-step. It must still be on the trajectory that it began
/// with, since that tells where it began, which becomes its base.
#[inline(never)]
pub(super) fn guard(world: &mut CollisionWorld<'_>, index: usize) {
    let body = &mut world.bodies[index];
    if body.flags & (BodyFlags::DYNAMIC | BodyFlags::GUARDED) == BodyFlags::DYNAMIC {
        body.flags |= BodyFlags::GUARDED;
        let start = Trajectory::of(body, world.tick).offset_before(world.tick.substep);
        world.move_base(index, start);
        world.has_guarded = true;
    }
}

/// Checks the bodies that were guarded in this sub-step. Unless told to `release` them, it leaves them
/// guarded for the check against barriers.
#[inline(never)]
pub(super) fn check_guarded(world: &mut CollisionWorld<'_>, release: bool) {
    if core::mem::take(&mut world.has_guarded) {
        world.bodies.queue_flagged(BodyFlags::GUARDED);
        while let Some(index) = world.bodies.queue.take_last() {
            world.bodies[index].flags.set(BodyFlags::GUARDED, !release);
            world.bodies[index].flags |= BodyFlags::PINCHED;
            keep_inside(world, index, Twist::ZERO, world.tick.substep);
        }
    }
}

/// Moves a body by other means than its velocity, unless that takes it through a wall. Returns how
/// far its surface has gone, or else the normal of that wall.
#[inline(never)]
pub(super) fn shift(
    world: &mut CollisionWorld<'_>,
    index: usize,
    shift: Twist,
) -> Result<f32, Vec2> {
    let body = &mut world.bodies[index];
    let (start, distance) = (body.motion.offset, body.extent(shift));
    body.motion.offset += shift;
    super::advance::keep_in_world(body);
    let has_kept_bounds = distance <= body.room;
    world.spend(index, distance, 0.0);
    if has_kept_bounds && !has_spent_wall(world, index) {
        return Ok(distance);
    }
    keep_inside(world, index, start, 0.0).map_or(Ok(distance), Err)
}

/// Whether a body may have a pair with a wall whose budget is spent.
#[inline(never)]
fn has_spent_wall(world: &CollisionWorld<'_>, index: usize) -> bool {
    let mut link = world.bodies[index].first_pair;
    while let Some(pair) = world.pairs.peek(link)
        && pair.key.owner() == index
    {
        if pair.is_against_wall() && pair.budget < 0.0 {
            return true;
        }
        link = pair.next_of_owner();
    }
    world.bodies[index].is(BodyFlags::UNLISTED)
}

/// Takes a body back to the offset `start`, where it was so many `seconds` ago, if it has crossed a
/// wall since. Returns that wall's normal.
#[inline(never)]
fn keep_inside(
    world: &mut CollisionWorld<'_>,
    index: usize,
    start: Twist,
    seconds: f32,
) -> Option<Vec2> {
    let mut crossed = None;
    for is_moving in [true, false].into_iter().rolled() {
        if (!is_moving || (seconds > 0.0 && world.bodies.census.has_kinematic))
            && let Some(Crossing {
                offset,
                velocity,
                normal,
            }) = crossing(world, index, start, seconds, is_moving)
        {
            let body = &mut world.bodies[index];
            let distance = body.extent(offset - body.motion.offset);
            (body.motion.offset, body.motion.velocity.linear) = (offset, velocity);
            super::advance::keep_tame(body);
            body.kick();
            body.flags -= BodyFlags::FLYING;
            world.spend(index, distance, 0.0);
            crossed = Some(normal);
        }
    }
    crossed
}

/// How a body is taken back from beyond a wall.
struct Crossing {
    /// That puts it where it was in the wall's frame.
    offset: Twist,
    /// Without what took it there.
    velocity: Vec2,
    /// Out of the wall.
    normal: Vec2,
}

/// Whether a body has crossed a wall that moves, or else one that does not.
#[inline(never)]
fn crossing(
    world: &CollisionWorld<'_>,
    index: usize,
    start: Twist,
    seconds: f32,
    is_moving: bool,
) -> Option<Crossing> {
    let (body, collider) = (&world.bodies[index], &world.collider);
    let proxies = &*world.broad_phase.proxies;
    for shape in shape_ring(collider.shapes.records, body.last_shape).rolled() {
        let record = &collider.shapes[shape];
        let is_central = usize::from(record.next) == shape
            && record.density > 0.0
            && !body.is(BodyFlags::GIVEN_CENTER)
            && record.piece.has_area();
        let way @ [from, to] = if is_central {
            [start, body.motion.offset].map(|offset| body.base.position + offset.linear)
        } else {
            let centroid = record.piece.centroid(collider.shapes.points);
            [start, body.motion.offset].map(|offset| body.pose_at(offset).to_world(centroid))
        };
        let cross = |pair: &Pair| {
            let wall = &world.bodies[usize::from(pair.key.bodies[0])];
            let is_wanted =
                pair.is_against_wall() && (wall.motion.velocity * seconds).is_zero() != is_moving;
            is_wanted.then(|| cross_wall(world, pair, way, start, seconds))?
        };
        let bounds = Bounds::around(Aabb::new(from, to));
        if proxies[shape].bounds.holds(&bounds) && !body.is(BodyFlags::UNLISTED) {
            let mut link = body.first_pair;
            while let Some(pair) = world.pairs.peek(link)
                && pair.key.owner() == index
            {
                if usize::from(pair.key.shapes[1]) == shape
                    && let Some(found) = cross(pair)
                {
                    return Some(found);
                }
                link = pair.next_of_owner();
            }
        } else {
            let search = Search::new(world.broad_phase.levels, proxies, bounds);
            let mut search = PairSearch::within(shape, search);
            while let Some(pair) = search.next(collider, world.bodies.records, proxies) {
                if let Some(found) = cross(&pair) {
                    return Some(found);
                }
            }
        }
    }
    None
}

/// The same for one wall, and a centre that went `from` one place `to` another.
#[inline(never)]
fn cross_wall(
    world: &CollisionWorld<'_>,
    pair: &Pair,
    [from, to]: [Vec2; 2],
    start: Twist,
    seconds: f32,
) -> Option<Crossing> {
    let ([wall, body], shape) = (
        pair.key.bodies_in(world.bodies.records),
        usize::from(pair.key.shapes[0]),
    );
    let shapes = &world.collider.shapes;
    if !world.broad_phase.proxies[shapes.record_index(shape)]
        .bounds
        .overlaps(&Bounds::around(Aabb::new(from, to)))
    {
        return None;
    }
    let travel = wall.motion.velocity * seconds;
    let from = from + carried_by(wall, travel, from);
    if shapes.is_cell(shape) && is_buried(shapes, shape, wall.pose().to_local(from)) {
        return None;
    }
    let scratch = &mut None;
    let wall_shape = shapes.placed(shape, wall.pose(), scratch);
    let cast = |piece: &Piece, travel: Vec2| {
        // A centre that did not turn with the wall could be turned into it, and then creep through.
        let pose = Pose {
            position: from,
            ..wall_shape.pose
        };
        let touch = Placed {
            piece,
            pool: &[],
            pose,
        }
        .cast(travel, &wall_shape);
        touch.filter(|touch| !touch.began_inside())
    };
    let size = CORE * body.tolerance();
    let beyond = (to - from).normalized().unwrap_or_default() * size;
    let touch = cast(&Piece::upright(Vec2::new(size, size)), to - from)
        .or_else(|| cast(&Piece::point(), to - from + beyond))
        .filter(|touch| {
            !pair.is(PairFlags::WATCHED) || world.moving_pair(pair).blocks(touch.normal)
        })?;
    let place = body.base.position + start.linear;
    let arm = place - wall.base.position - wall.motion.offset.linear;
    let approach = touch
        .normal
        .dot(body.motion.velocity.linear - wall.motion.velocity.at(arm));
    let turn = if body.motion.inverse_inertia > 0.0 {
        travel.angular
    } else {
        0.0
    };
    let lost = if seconds > 0.0 {
        min(approach, 0.0)
    } else {
        0.0
    };
    Some(Crossing {
        offset: start + Twist::new(carried_by(wall, travel, place), turn),
        velocity: body.motion.velocity.linear - touch.normal * lost,
        normal: touch.normal,
    })
}

/// Whether a point of a map's frame is inside that, as where a cell was filled. It must be let out.
#[inline(never)]
fn is_buried(shapes: &Shapes<'_>, cell: usize, point: Vec2) -> bool {
    shapes.run(cell).is_some_and(|(map, run)| {
        let within = (point - map.grid.bounds(&run).min) / map.grid.size;
        map.grid
            .covering(&run, within)
            .is_some_and(|tile| tile.form() != crate::Tile::ONE_WAY)
    })
}

/// How far a point went with a wall, whose latest `travel` began while the point was at `place`.
#[inline(never)]
fn carried_by(wall: &BodyRecord, travel: Twist, place: Vec2) -> Vec2 {
    let arm = (place - wall.base.position) - (wall.motion.offset.linear - travel.linear);
    travel.linear + (Rotation::IDENTITY.turned(travel.angular).rotate(arm) - arm)
}
