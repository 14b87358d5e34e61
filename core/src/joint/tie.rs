//! Ties: the part of a hinge, a weld, a rod or a taut rope that keeps its anchors from parting.
//!
//! A tie is a very stiff, damped spring. It cannot be quite rigid: a straight chain between two
//! walls would then need endless tension to carry any weight.

use super::block::Symmetric;
use super::{Flags, JointKind, JointRecord};
use crate::Vec2;
use crate::math::{inverse_or_zero, max};

/// How fast a tie yields to an impulse, as a share of how fast its bodies would part without it.
/// Between two bodies of 1 kg and at 240 Hz, it then stretches by 0.1 mm under 1000 N.
const SOFTNESS: f32 = 6e-4;
/// The share of its own stretch that a tie takes back in each sub-step.
const RECOVERY: f32 = 0.2;
/// The same for the rest of its gap, which contacts and other joints opened. They answer a pull
/// only over many sweeps, so this must be below the ratio of a light body to the heavy one that it
/// bears, or the two hunt each other for ever.
const SLOW_RECOVERY: f32 = 0.005;
/// Metres. Once that gap is wider, it is mended by moving the bodies, which adds no speed.
const TIE_PLAY: f32 = 0.002;
/// The share of the bend that a tie anticipates; recovery sees to the rest. The bend is reckoned
/// from the last sub-step's spins, which feeds a whipping chain energy, while late recovery drains
/// it. Up to 0.8, the drain is the larger.
const FORESIGHT: f32 = 0.7;
/// Metres of slack within which a rope counts as taut.
const TAUT: f32 = 0.001;
/// Tension pulls a rod's ends into line like a spring. Beyond this (ω h)² it is damped instead.
const MAX_SWAY: f32 = 0.5;

impl JointRecord {
    /// Whether the joint is of a kind that ties, even if it does not just now.
    pub(super) fn can_tie(&self) -> bool {
        use JointKind::{Distance, Hinge, Rope, Weld};
        matches!(self.kind(), Hinge | Weld | Distance | Rope)
    }

    /// Adds to the bend what closes the `gap` between the anchors.
    #[inline(always)]
    pub(super) fn prepare_tie(&mut self, gap: Vec2) {
        let substep = self.substep;
        let stretch = self.own_stretch(self.bend);
        let mut opened = gap - stretch;
        if opened.length_bound() > TIE_PLAY {
            self.flags |= Flags::TORN;
            opened *= TIE_PLAY / opened.length_bound();
        }
        let closing = self.bend * (FORESIGHT * substep) + stretch * RECOVERY;
        self.stretch = stretch - closing;
        self.bend = (closing + opened * SLOW_RECOVERY) * (1.0 / substep);
    }

    /// How far the tie has let its anchors part, once they have moved with this `bend`.
    #[inline(always)]
    pub(super) fn own_stretch(&self, bend: Vec2) -> Vec2 {
        self.stretch + (bend - self.tie_impulse() * self.softness) * self.substep
    }

    /// Decides whether a rod or a rope ties in this sub-step, as it lengthens at `speed`.
    pub(super) fn prepare_rod(&mut self, speed: f32) {
        let stretch = self.freedom.position - self.freedom.limits[1];
        let is_rope = self.kind() == JointKind::Rope;
        let is_taut = self.freedom.limit_impulse < 0.0 || stretch + speed * self.substep > -TAUT;
        let ties = if is_rope {
            is_taut
        } else {
            self.freedom.is_locked() && !self.freedom.has_spring()
        };
        self.flags.set(Flags::TIED, ties);
        self.impulse = Vec2::ZERO;
        let is_slack = is_rope && stretch < 0.0 && self.freedom.limit_impulse == 0.0;
        if ties && !is_slack {
            self.bend = self.axis * self.axis.dot(self.bend);
            self.stretch = self.axis * self.axis.dot(self.stretch);
            self.prepare_tie(self.axis * stretch);
        } else {
            self.stretch = Vec2::ZERO;
            if ties {
                self.bend += self.axis * (stretch / self.substep);
            }
        }
    }

    /// Sets the tie's mass from how its anchors respond. `shove` is the sum of inverse masses.
    #[inline(always)]
    pub(super) fn weigh_tie(&mut self, response: Symmetric, shove: f32) {
        self.softness = SOFTNESS * shove;
        if self.is_pin() {
            self.mass = response.padded().softened(self.softness).inverse();
        } else {
            self.weigh_rod(response.softened(self.softness), shove);
        }
    }

    #[inline(never)]
    fn weigh_rod(&mut self, response: Symmetric, shove: f32) {
        if !self.is_tied() {
            self.mass = Symmetric::default();
            return;
        }
        let pull = -self.freedom.limit_impulse * self.substep;
        let sway = pull * inverse_or_zero(self.freedom.position) - MAX_SWAY / shove;
        // A drag across the rod, in kg; mostly none. It is written so that zero needs no case.
        let drag = max(sway, 0.0);
        self.sway_softness = inverse_or_zero(drag);
        let local = response.along(self.axis);
        let across = local.yy * drag + 1.0;
        let scale = inverse_or_zero(local.xx * across - local.xy * local.xy * drag);
        let mass = Symmetric {
            xx: across * scale,
            xy: -local.xy * drag * scale,
            yy: local.xx * drag * scale,
        };
        self.mass = mass.along(Vec2::new(self.axis.x, -self.axis.y));
    }

    /// What the second body has taken from the tie.
    #[inline(always)]
    pub(super) fn tie_impulse(&self) -> Vec2 {
        if self.is_pin() {
            self.impulse
        } else {
            self.axis * self.freedom.limit_impulse
        }
    }

    /// The tie holds when its anchors part at the opposite of this velocity.
    #[inline(always)]
    pub(super) fn tie_bias(&self) -> Vec2 {
        let bias = self.bend + self.tie_impulse() * self.softness;
        if self.is_pin() {
            bias
        } else {
            bias + self.axis.perp() * (self.impulse.x * self.sway_softness)
        }
    }

    /// Adds as much of an impulse as the tie can give. Returns that, and whether it still ties.
    #[inline(always)]
    pub(super) fn take_tie_impulse(&mut self, impulse: Vec2) -> (Vec2, bool) {
        if self.is_pin() {
            self.impulse += impulse;
            (impulse, true)
        } else {
            self.take_rod_impulse(impulse)
        }
    }

    #[inline(never)]
    fn take_rod_impulse(&mut self, impulse: Vec2) -> (Vec2, bool) {
        let along = self.axis.dot(impulse);
        if self.kind() == JointKind::Rope
            && self.freedom.limit_impulse + along > 0.0
            && self.is_tied()
        {
            let released = -self.line_impulse().linear;
            self.forget_impulses();
            self.flags -= Flags::TIED;
            self.bend = Vec2::ZERO;
            return (released, false);
        }
        self.freedom.limit_impulse += along;
        self.impulse.x += self.axis.cross(impulse);
        (impulse, true)
    }
}
