//! What a character does to dynamic bodies: it weighs on its floor, and pushes what it walks into.

use super::walker::Outcome;
use super::{Character, Footing, Movement};
use crate::limits::{MAX_FORCE, MIN_MASS};
use crate::math::{Vec2, clamp, max, min};
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::store::Store;
use crate::world::EARTH_GRAVITY;

pub(super) struct Actor<'a, 't> {
    pub store: &'a mut Store<'t>,
    pub character: &'a Character,
    /// The index of its figure.
    pub figure: usize,
    pub seconds: f32,
}

impl Actor<'_, '_> {
    /// Applies the forces of a tick in which the character was given `velocity`. Returns its new footing.
    pub fn act(
        &mut self,
        outcome: &Outcome,
        velocity: Vec2,
        old: Footing,
        movement: &mut Movement,
    ) -> Footing {
        let is_dynamic = |body: &usize| self.store.bodies[*body].is_dynamic();
        let [old_floor, floor, wall] = [outcome.old_floor, outcome.floor, outcome.wall]
            .map(|hit| hit.map(|it| it.body).filter(is_dynamic));
        // A floor may sleep under one that stands still.
        if floor != old_floor || movement.velocity != Vec2::ZERO || old.stands == 0.0 {
            [old_floor, floor]
                .into_iter()
                .flatten()
                .for_each(|body| self.store.wake(body));
        }
        if let Some((body, surface)) = wall.zip(movement.wall) {
            movement.velocity += self.push(body, surface.point, surface.normal, velocity);
        }
        let mut footing = Footing::default();
        if let Some((body, surface)) = floor.zip(movement.floor) {
            footing = self.weigh_on(
                body,
                surface.point,
                velocity,
                (floor == old_floor && old.stands > 0.0).then_some(old),
            );
        }
        footing.stands = f32::from(outcome.floor.is_some());
        footing
    }

    fn mass(&self) -> f32 {
        let (shapes, figure) = (&self.store.shapes, self.figure);
        let of_figure = || {
            max(
                shapes[figure].density * shapes[figure].piece.mass_data(shapes.points).area,
                MIN_MASS,
            )
        };
        self.character.mass.unwrap_or_else(of_figure)
    }

    /// Pushes a body towards the character's speed. Returns the velocity at which it can follow.
    fn push(&mut self, index: usize, point: Vec2, normal: Vec2, velocity: Vec2) -> Vec2 {
        let (up, body) = (self.character.up, &self.store.bodies[index]);
        let forward = up.perp() * -1.0_f32.copysign(normal.dot(up.perp()));
        let mut arm = point - body.center();
        if !body.is_jointed() {
            // A crate slides rather than tips.
            arm -= up * arm.dot(up);
        }
        let (wanted, speed) = (
            velocity.dot(forward),
            body.motion.velocity.at(arm).dot(forward),
        );
        if wanted <= 0.0 {
            return Vec2::ZERO;
        }
        let strength = self
            .character
            .push_force
            .unwrap_or_else(|| self.mass() * EARTH_GRAVITY.length());
        let response = response(body, arm, forward) * self.seconds;
        let force = clamp((wanted - speed) / response, 0.0, strength);
        self.store.wake(index);
        self.load(index, arm, forward * force);
        forward * clamp(speed + force * response, 0.0, wanted)
    }

    /// The character goes where its floor goes, so it weighs less on one that gives way. That is fed back
    /// from the last tick, no faster than would be exact for a free body: any faster would be unstable.
    fn weigh_on(
        &mut self,
        index: usize,
        point: Vec2,
        velocity: Vec2,
        old: Option<Footing>,
    ) -> Footing {
        let (down, mass, body) = (-self.character.up, self.mass(), &self.store.bodies[index]);
        let (arm, gravity) = (
            point - body.center(),
            max(self.store.state.gravity.dot(down), 0.0),
        );
        let (response, sinking) = (
            response(body, arm, down),
            body.motion.velocity.at(arm).dot(down),
        );
        let share = 1.0 / (1.0 + mass * response);
        let (before, fall) = old.map_or((0.0, 0.0), |old| {
            (old.weight, (sinking - old.sinking) / self.seconds)
        });
        let weight = clamp(
            before + (mass * (gravity - fall) - before) * share,
            0.0,
            2.0 * mass * gravity,
        );
        // It lands as a dead blow does.
        let landing = if old.is_none() {
            max(velocity.dot(down) - sinking, 0.0) * mass * share
        } else {
            0.0
        };
        self.load(
            index,
            arm,
            down * min(weight + landing / self.seconds, MAX_FORCE),
        );
        Footing {
            weight,
            sinking: sinking + landing * response,
            stands: 1.0,
        }
    }

    /// Applies a force for the next tick, without keeping the body from rest.
    fn load(&mut self, index: usize, arm: Vec2, force: Vec2) {
        let body = &mut self.store.bodies[index];
        if body.is(BodyFlags::AWAKE) {
            body.load += Twist::new(force, arm.cross(force));
            body.flags |= BodyFlags::LOADED;
        }
    }
}

/// How fast a unit impulse along `direction` at `arm` makes that point of a free body go.
fn response(body: &BodyRecord, arm: Vec2, direction: Vec2) -> f32 {
    let turning = arm.cross(direction);
    body.motion.inverse_mass + body.motion.inverse_inertia * turning * turning
}
