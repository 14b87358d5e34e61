//! Asking the caller about a pair that is about to touch.
//!
//! A pair is solid until then. The verdict is tracked for as long as the pair stays near, so the hook
//! is asked once for each meeting.

use super::collision_world::CollisionWorld;
use super::touches::{begin_event, mark_tracked, middle};
use crate::Approach;
use crate::store::{Pair, Relation, ShapeFlags};

pub(crate) type Hook<'t> = &'t mut dyn FnMut(&mut Approach);

pub(super) struct HookCaller<'t> {
    pub hook: Option<Hook<'t>>,
    /// How often it was not asked, because there was no room to remember its verdict.
    pub skipped: u32,
}

/// Asks about a pair as it lay with so many seconds left, if that is due. Returns whether it did, in
/// which case every link may have changed.
#[inline(never)]
pub(super) fn consult(
    world: &mut CollisionWorld<'_>,
    hook_caller: &mut HookCaller<'_>,
    pair: &Pair,
    left: f32,
) -> bool {
    let key = pair.key;
    if hook_caller.hook.is_none()
        || pair.touches()
        || !world.collider.either_is(key, ShapeFlags::HOOKED)
    {
        return false;
    }
    let mut record = world.relations().record(key, Relation::JUDGED);
    let Err(index) = record.place_in(world.pairs.tracked()) else {
        return false;
    };
    let moving = world.moving_pair(pair);
    let manifold = moving.snapshot(left, f32::MAX).manifold;
    if manifold.count == 0 || !moving.is_solid(&manifold) {
        return false;
    }
    let news = begin_event(world, key, middle(&moving, &manifold), manifold.normal);
    if !world.pairs.can_track() {
        hook_caller.skipped += 1;
        return false;
    }
    let mixture = world.mixture(pair);
    let mut approach = Approach::new(&news, mixture.friction, mixture.restitution);
    if let Some(hook) = &mut hook_caller.hook {
        hook(&mut approach);
    }
    record.set_verdict(approach.verdict());
    world.pairs.track(world.bodies.records, record, index);
    mark_tracked(world, key);
    true
}
