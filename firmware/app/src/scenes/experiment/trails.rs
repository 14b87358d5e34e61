//! Dots where the bodies have been, at equal times, as on a ticker tape.

use heapless::HistoryBuf;
use tumblebox::draw::Camera;
use tumblebox::{Aabb, BodyRef, Vec2, World};
use tumblebox_experiment::plan::Experiment as Plan;

use super::framing::longer_side;
use super::view::hue_of;
use crate::paint::{Canvas, Rect};
use crate::scene::Lab;

const MOST_TRAILS: usize = 6;
/// Shared by all trails. Any number of trails divides it.
const DOTS: usize = 180;
const TICKS_PER_DOT: u8 = 3;
/// Dots lie on a grid of this many steps across the view.
const STEPS_ACROSS: f32 = 2048.0;

pub struct Trails {
    /// A dot for each trail in turn. To save memory only the low bits of its place on the grid are
    /// kept, which is enough to find it from where the body is now.
    dots: HistoryBuf<[i16; 2], DOTS>,
    /// The grid's step, in metres.
    step: f32,
    ticks_to_next: u8,
}

impl Trails {
    pub fn new(view: Aabb) -> Self {
        Self {
            dots: HistoryBuf::new(),
            step: longer_side(view) / STEPS_ACROSS,
            ticks_to_next: 0,
        }
    }

    /// Call it once for each tick. While the bodies stand still, their trails stay.
    pub fn record(&mut self, plan: &Plan, world: &World) {
        let is_due = self.ticks_to_next == 0;
        self.ticks_to_next = (self.ticks_to_next + TICKS_PER_DOT - 1) % TICKS_PER_DOT;
        let moves = |(_, body): (_, BodyRef)| body.velocity().length() > 10.0 * self.step;
        if is_due && trailing(plan, world).any(moves) {
            for (_, body) in trailing(plan, world) {
                self.dots.write(self.on_grid(body.center_of_mass()));
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera, plan: &Plan, lab: &Lab) {
        let (count, size) = (trailing(plan, &lab.world).count(), lab.style.gap / 2);
        for (turn, (index, body)) in trailing(plan, &lab.world).enumerate() {
            let (now, hue) = (body.center_of_mass(), hue_of(plan, index));
            let [x_now, y_now] = self.on_grid(now);
            let dots = (DOTS - self.dots.len()..).zip(self.dots.oldest_ordered());
            for (youth, &[x, y]) in dots.skip(turn).step_by(count) {
                let steps = Vec2::new(x.wrapping_sub(x_now).into(), y.wrapping_sub(y_now).into());
                let at = camera.to_pixel(now + steps * self.step);
                if canvas.area().contains(at) {
                    let dot = Rect::new(at.x - size / 2, at.y - size / 2, size, size);
                    canvas.fill(dot, hue.shade((4 + 6 * youth / DOTS) as u8));
                }
            }
        }
    }

    fn on_grid(&self, point: Vec2) -> [i16; 2] {
        [point.x, point.y].map(|metres| (metres / self.step) as i32 as i16)
    }
}

/// The bodies that leave a trail, each with its index.
fn trailing<'w>(plan: &Plan, world: &'w World) -> impl Iterator<Item = (usize, BodyRef<'w>)> {
    let bodies = world.bodies().enumerate();
    (bodies.filter(|&(index, _)| plan.bodies[index].has_trail)).take(MOST_TRAILS)
}
