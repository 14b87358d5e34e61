//! Asking the caller about a pair that is about to touch.
//!
//! A pair is solid until then. The verdict is tracked for as long as the pair stays near, so the hook
//! is asked once for each meeting.

use super::detect::Detector;
use super::touches::{begin_event, mark_tracked, middle};
use crate::Approach;
use crate::store::{Pair, Relation, ShapeFlags};

pub(crate) type Hook<'t> = &'t mut dyn FnMut(&mut Approach);

pub(super) struct Judge<'t> {
    pub hook: Option<Hook<'t>>,
    /// How often it was not asked, because there was no room to remember its verdict.
    pub unheard: u32,
}

/// Asks about a pair as it lay with so many seconds left, if that is due. Returns whether it did, in
/// which case every link may have changed.
#[inline(never)]
pub(super) fn consult(world: &mut Detector<'_>, pair: &Pair, left: f32) -> bool {
    let key = pair.key;
    if world.judge.hook.is_none()
        || pair.touches()
        || !world.collider.either_is(key, ShapeFlags::HOOKED)
    {
        return false;
    }
    let mut record = world.memory().record(key, Relation::JUDGED);
    let Err(index) = record.place_in(world.pairs.tracked()) else {
        return false;
    };
    let encounter = world.encounter(pair);
    let manifold = encounter.snapshot(left, f32::MAX).manifold;
    if manifold.count == 0 || !encounter.is_solid(&manifold) {
        return false;
    }
    let news = begin_event(world, key, middle(&encounter, &manifold), manifold.normal);
    if !world.pairs.can_track() {
        world.judge.unheard += 1;
        return false;
    }
    let mixture = world.mixture(pair);
    let mut approach = Approach::new(&news, mixture.friction, mixture.restitution);
    if let Some(hook) = &mut world.judge.hook {
        hook(&mut approach);
    }
    record.set_verdict(approach.verdict());
    world.pairs.track(world.bodies.records, record, index);
    mark_tracked(world, key);
    true
}
