//! A character's way through one tick: it is carried by its floor, makes way for what has moved into it,
//! and then walks or flies.

use super::Character;
use super::surroundings::{Hit, Surroundings};
use crate::math::{Rotation, Vec2, max, min};
use crate::solver::BodyFlags;

/// The most surfaces that one move follows.
const MAX_SLIDES: usize = 4;
/// How far beneath the figure a floor may be and still bear it, in skins.
const NEAR: f32 = 2.5;
/// Radians that a floor may be too steep by, since rounding tips a slope of just that angle either way.
const SLOPE_PLAY: f32 = 0.002;
/// A surface is a ceiling if this share of its normal points down.
const OVERHEAD: f32 = 0.7;
/// A corner bears a round figure only if this share of its normal points up.
const UNDERFOOT: f32 = 0.05;

/// Where a character got to, and what it met.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    pub way: Vec2,
    pub velocity: Vec2,
    /// What it stood on at the start.
    pub old_floor: Option<Hit>,
    pub floor: Option<Hit>,
    pub wall: Option<Hit>,
    pub ceiling: Option<Hit>,
    pub is_squeezed: bool,
}

pub(super) struct Walker<'w> {
    pub around: Surroundings<'w>,
    pub outcome: Outcome,
    character: &'w Character,
    up: Vec2,
    right: Vec2,
    /// By the steepest angle of a floor.
    steepest: Rotation,
    seconds: f32,
}

impl<'w> Walker<'w> {
    pub fn new(
        around: Surroundings<'w>,
        character: &'w Character,
        velocity: Vec2,
        seconds: f32,
    ) -> Self {
        Self {
            around,
            outcome: Outcome {
                velocity,
                ..Outcome::default()
            },
            character,
            up: character.up,
            right: -character.up.perp(),
            steepest: Rotation::IDENTITY.turned(character.max_slope + SLOPE_PLAY),
            seconds,
        }
    }

    pub fn go(&mut self, has_stood: bool) {
        let (velocity, skin) = (self.outcome.velocity, self.around.skin);
        let rises = velocity.dot(self.up) > 0.0;
        let reach = if has_stood {
            self.character.step_height
        } else {
            0.0
        };
        let floor = if has_stood || !rises {
            self.floor_within(reach)
        } else {
            None
        };
        let (carried, belt) = floor.map_or((Vec2::ZERO, 0.0), |(hit, _)| self.carried_by(&hit));
        let is_ridden = |hit: &Hit| self.around.bodies[hit.body].is_dynamic();
        let ridden = floor
            .map(|(hit, _)| hit)
            .filter(is_ridden)
            .map(|hit| (hit.body, carried));
        self.around.look_ahead(self.seconds, ridden);
        if let Some((floor, _)) = floor.filter(|_| carried != Vec2::ZERO) {
            self.slide(carried, &|hit| hit.body != floor.body);
        }
        self.make_way();

        self.outcome.old_floor = floor.map(|(hit, _)| hit);
        let is_ledge = |hit: &Hit| {
            self.around
                .shapes
                .is(hit.index, crate::store::ShapeFlags::ONE_WAY)
        };
        match floor {
            Some((floor, drop)) if self.character.drops_through && is_ledge(&floor) && !rises => {
                let more = max(
                    drop + 2.0 * skin + velocity.dot(self.up) * self.seconds,
                    0.0,
                );
                self.fly(velocity * self.seconds - self.up * more);
            }
            Some((floor, _)) if !rises => {
                self.walk((velocity.dot(self.right) + belt) * self.seconds, floor)
            }
            _ => self.fly((velocity + self.right * belt) * self.seconds),
        }

        if self.outcome.floor.is_some() {
            self.outcome.velocity -= self.up * self.outcome.velocity.dot(self.up);
        } else if has_stood {
            self.outcome.velocity += carried / self.seconds + self.right * belt;
        }
    }

    /// How far a floor takes the figure along in the tick, and how fast its surface runs to the right.
    fn carried_by(&self, floor: &Hit) -> (Vec2, f32) {
        let (around, mut way) = (&self.around, Vec2::ZERO);
        let body = &around.bodies[floor.body];
        if body.is(BodyFlags::AWAKE) {
            // The centre of a round foot keeps its place on a floor that tips.
            let foot =
                floor.point() + floor.normal * (around.figure.piece.rounding() + around.skin);
            let (arm, travel) = (
                foot + (around.start.position - body.center()),
                body.motion.velocity * self.seconds,
            );
            way = travel.linear + (Rotation::IDENTITY.turned(travel.angular).rotate(arm) - arm);
            if body.is_dynamic() {
                // It may stop short, and would then be rammed.
                way -= self.up * min(way.dot(self.up), 0.0);
            }
        }
        let has_belts = around.shapes.has_surfaces();
        (
            way,
            if has_belts {
                around.shapes.material(floor.index).surface_speed
            } else {
                0.0
            },
        )
    }

    /// Goes as far as it can, and returns what stopped it.
    fn advance(&mut self, way: Vec2, counts: &dyn Fn(&Hit) -> bool) -> Option<Hit> {
        let hit = self.around.sweep(self.outcome.way, way, counts);
        self.outcome.way += way * hit.map_or(1.0, |hit| hit.fraction);
        hit
    }

    /// Goes on along whatever it meets.
    fn slide(&mut self, mut way: Vec2, counts: &dyn Fn(&Hit) -> bool) {
        for _ in 0..MAX_SLIDES {
            let Some(hit) = self.advance(way, counts) else {
                return;
            };
            way = along(way * (1.0 - hit.fraction), hit.normal);
        }
    }

    /// Gets its skin back from what has moved into it.
    fn make_way(&mut self) {
        for round in 0..=MAX_SLIDES {
            let Some((hit, depth)) = self.around.intruder(self.outcome.way) else {
                return;
            };
            if round == MAX_SLIDES {
                self.outcome.is_squeezed = depth > 2.0 * self.around.skin;
            } else if self.is_walkable(hit.normal) {
                // Straight up, or it would creep down a slope.
                self.slide(self.up * (depth / hit.normal.dot(self.up)), &|_| true);
            } else {
                self.slide(hit.normal * depth, &|_| true);
            }
        }
    }

    fn is_walkable(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.steepest.cos
    }

    /// Whether a point is low enough to step onto, for the figure at a place.
    fn is_within_step(&self, point: Vec2, place: Vec2) -> bool {
        let sole = self.around.figure_at(place).outermost(-self.up);
        (point - sole).dot(self.up) <= self.character.step_height - 0.5 * self.around.skin
    }

    /// Whether the figure can stand where it has met something: on a gentle surface, or with its round foot
    /// on the low edge of one.
    fn bears(&mut self, hit: &Hit, place: Vec2) -> bool {
        if self.is_walkable(hit.normal) {
            return true;
        }
        let inward = self.right * -1.0_f32.copysign(hit.normal.dot(self.right));
        let over_edge = (inward * self.steepest.cos + self.up * (self.steepest.sin + 0.01))
            * (2.0 * self.around.skin);
        self.around.figure.piece.rounding() > 0.0
            && hit.normal.dot(self.up) > UNDERFOOT
            && self.is_within_step(hit.point(), place)
            && self.around.is_free(hit.point() + over_edge, place)
    }

    /// The floor that is at most `reach` metres down, and how far down it is.
    #[inline(never)]
    fn floor_within(&mut self, reach: f32) -> Option<(Hit, f32)> {
        let (near, place, up) = (NEAR * self.around.skin, self.outcome.way, self.up);
        // Most floors are near, and looking further takes a wider search.
        let mut depth = near;
        let mut hit = self.around.sweep(place, up * -depth, &|_| true);
        if hit.is_none() && reach > 0.0 {
            depth += reach;
            hit = self.around.sweep(place, up * -depth, &|_| true);
        }
        let (hit, drop) = hit.map(|hit| (hit, depth * hit.fraction))?;
        if self.bears(&hit, place - up * drop) {
            return Some((hit, drop));
        }
        // It may be at the foot of a steep slope.
        let least = self.steepest.cos;
        let floor = self.around.sweep(place - up * drop, up * -near, &|hit| {
            hit.normal.dot(up) >= least
        })?;
        Some((floor, drop))
    }

    /// Goes so many metres to the right along a floor, and stays on the ground.
    #[inline(never)]
    fn walk(&mut self, distance: f32, floor: Hit) {
        let mut normal = if self.is_walkable(floor.normal) {
            floor.normal
        } else {
            self.up
        };
        let mut left = distance;
        for _ in 0..MAX_SLIDES {
            let Some(hit) = (left != 0.0)
                .then(|| self.advance(normal.perp() * -left, &|_| true))
                .flatten()
            else {
                break;
            };
            left *= 1.0 - hit.fraction;
            if self.bears(&hit, self.outcome.way) {
                normal = hit.normal;
            } else if self.step_up(&hit, left) {
                return;
            } else {
                self.stop_at(hit);
                break;
            }
        }

        // Over a crest it has gone on upwards while the ground fell away.
        let slope = 2.0 * distance.abs() * min(self.steepest.sin / self.steepest.cos, 4.0);
        if let Some((below, drop)) = self.floor_within(self.character.step_height + slope) {
            // Its body goes straight, so a step down from a crate waits until it is clear of that.
            let cuts_corner = self.around.bodies[floor.body].is_dynamic()
                && below.body != floor.body
                && drop > slope;
            if drop > 0.02 * self.around.skin && !cuts_corner {
                self.outcome.way -= self.up * drop;
            }
            self.outcome.floor = Some(below);
        }
    }

    /// Tries to go on by `distance` over what it has met. Returns whether it did.
    fn step_up(&mut self, hit: &Hit, distance: f32) -> bool {
        let (start, skin) = (self.outcome.way, self.around.skin);
        if !hit
            .points
            .iter()
            .all(|&point| self.is_within_step(point, start))
        {
            return false;
        }
        let (rise, forward) = (
            self.character.step_height + 0.5 * skin,
            self.right * 1.0_f32.copysign(distance),
        );
        self.advance(self.up * rise, &|_| true);
        self.advance(forward * max(distance.abs(), 2.0 * skin), &|_| true);
        if (self.outcome.way - start).dot(forward) > 1.5 * skin
            && let Some((floor, drop)) = self.floor_within(rise)
            && self.is_within_step(floor.point(), start)
        {
            self.outcome.way -= self.up * drop;
            if self.around.bodies[floor.body].is_dynamic() {
                // Its body goes straight, and would strike the crate's corner.
                self.outcome.way -=
                    forward * ((self.outcome.way - start).dot(forward) - 1.5 * skin);
            }
            self.outcome.floor = Some(floor);
            return true;
        }
        self.outcome.way = start;
        false
    }

    /// Takes note of a wall or a ceiling, and loses the velocity that leads into it.
    fn stop_at(&mut self, hit: Hit) {
        let (outcome, is_ceiling) = (&mut self.outcome, hit.normal.dot(self.up) < -OVERHEAD);
        let is_rising = outcome.velocity.dot(self.up) > 0.0;
        let axis = if is_ceiling && is_rising {
            self.up
        } else {
            self.right
        };
        if outcome.velocity.dot(axis) * hit.normal.dot(axis) < 0.0 {
            outcome.velocity -= axis * outcome.velocity.dot(axis);
        }
        *(if is_ceiling {
            &mut outcome.ceiling
        } else {
            &mut outcome.wall
        }) = Some(hit);
    }

    /// Goes through the air.
    #[inline(never)]
    fn fly(&mut self, mut way: Vec2) {
        let mut last_normal = Vec2::ZERO;
        for _ in 0..MAX_SLIDES {
            let Some(hit) = self.advance(way, &|_| true) else {
                return;
            };
            way *= 1.0 - hit.fraction;
            let (rise, lift) = (way.dot(self.up), hit.normal.dot(self.up));
            if rise <= 0.0
                && self.outcome.velocity.dot(self.up) <= 0.0
                && self.bears(&hit, self.outcome.way)
            {
                return self.walk(way.dot(self.right), hit);
            }
            if !self.is_walkable(hit.normal) {
                self.stop_at(hit);
                if lift < -OVERHEAD {
                    way -= self.up * max(rise, 0.0);
                } else if way.dot(self.right) * hit.normal.dot(self.right) < 0.0 {
                    // Pressing against a steep slope neither climbs it nor holds it up.
                    way = self.up * rise;
                }
            }
            way = along(way, hit.normal);
            if way.dot(last_normal) < 0.0 && rise < 0.0 && hit.normal.dot(last_normal) < 0.99 {
                // It is wedged between two that are too steep, and must be able to jump out.
                self.outcome.floor = Some(hit);
                return;
            }
            last_normal = hit.normal;
        }
    }
}

/// A way without what leads into a surface.
fn along(way: Vec2, normal: Vec2) -> Vec2 {
    way - normal * min(way.dot(normal), 0.0)
}
