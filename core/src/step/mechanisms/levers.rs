//! Keeping the angular momentum that passes between a mechanism and what it swings round.
//!
//! A contact's lever arms are those of the moment when it was found. But a mounted link takes an impulse where
//! it is half way through the sub-step, and any other body where it starts. Push and reaction would then lie on
//! different lines, and a drum would be braked by its load. So the link's arms are put right for each sub-step.
//! The load then goes along a chord of its circle, and has no need to [ride](super::riders).

use super::Mechanisms;
use crate::math::{Vec2, min};
use crate::rolled::Rolled;
use crate::solver::BodyRecord;
use crate::step::Tick;
use crate::step::collision_world::CollisionWorld;
use crate::step::thresholds::centripetal;
use crate::store::{Pairs, contact_at};

impl Mechanisms<'_> {
    /// Readies the contacts of mounted links with what they swing round, before a sub-step.
    #[inline]
    pub fn align_levers(&mut self, world: &mut CollisionWorld<'_>) {
        if !self.order.is_empty() {
            self.align_some(world);
        }
    }

    #[inline(never)]
    fn align_some(&mut self, world: &mut CollisionWorld<'_>) {
        let (awake, records, _) = world.bodies.split();
        for index in awake.rolled() {
            if records[index].is_barrier() && records[index].is_swinging() {
                self.align_link(records, &mut world.pairs, index);
            }
        }
    }

    #[inline(always)]
    fn align_link(&mut self, bodies: &mut [BodyRecord], pairs: &mut Pairs<'_>, index: usize) {
        let tick = self.tick;
        let (mut link, root) = (bodies[index].first_pair, bodies[index].root.into());
        while let Some(&pair) = pairs.peek(link) {
            let (ends @ [a, b], side) = (pair.key.bodies_in(bodies), pair.key.side_of(index));
            if a.is_dynamic()
                && centripetal(ends[side], ends[1 - side], tick) > 0.0
                && let Some((listed, contact)) = contact_at(pairs.room.words, link)
            {
                let span = a.span_to(b, ends.map(|it| offset_when_pushed(it, tick)));
                let turned = ends[side].motion.offset.angular;
                // The books of a free mechanism see to its angular momentum.
                if self.with_root(bodies, root).is_mounted() {
                    contact.set_span(side, span, turned);
                    // Such arms would misjudge its gap after the sub-step.
                    listed.budget = min(listed.budget, 0.0);
                }
            }
            link = pair.next_of(index);
        }
    }
}

/// Where a body's centre is as it takes the impulses of the coming sub-step.
#[inline]
fn offset_when_pushed(body: &BodyRecord, tick: &Tick) -> Vec2 {
    let seconds = f32::from(body.is_barrier()) * 0.5 * tick.substep;
    body.motion.offset.linear + body.motion.velocity.linear * seconds
}
