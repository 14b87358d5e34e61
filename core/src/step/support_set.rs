//! Choosing the few [supports](super::supports) that take a blow, from however many there are.

use crate::math::Vec2;
use crate::rolled::Rolled;
use crate::solver::Contact;
use crate::store::Pair;

/// Supports push the same way if the cosine between their directions is above this.
const PARALLEL: f32 = 0.99;

#[derive(Clone, Copy)]
pub(super) struct Support {
    pub pair: Pair,
    /// With only the points that touch.
    pub contact: Contact,
    /// The body that it holds.
    pub body: usize,
    /// The way that it pushes that body, and a point on the line of that push.
    pub direction: Vec2,
    pub point: Vec2,
    /// How fast that body's scratch presses on it, in m/s.
    pub pressing: f32,
}

/// Holds one fewer than `ROOM`, and has a place to spare for the next.
pub(super) struct SupportSet<const ROOM: usize> {
    all: [Support; ROOM],
    count: usize,
}

impl<const ROOM: usize> SupportSet<ROOM> {
    /// Any pair will do for the `filler` of its empty places.
    #[inline(always)]
    pub fn new(filler: Pair) -> Self {
        let (pair, contact, [direction, point]) = (filler, Contact::default(), [Vec2::ZERO; 2]);
        Self {
            all: [Support {
                pair,
                contact,
                body: 0,
                direction,
                point,
                pressing: 0.0,
            }; ROOM],
            count: 0,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, support: Support) {
        self.all[self.count] = support;
        if self.count + 1 == ROOM {
            drop_least_needed(&mut self.all);
        } else {
            self.count += 1;
        }
    }

    #[inline(always)]
    pub fn held(&mut self) -> &mut [Support] {
        &mut self.all[..self.count]
    }
}

/// Overwrites a support with the last. One that lies between two others which push the same way goes first,
/// since those can do its work: a plank on many tiles needs only the outer two. Next goes the least pressed.
#[cold]
fn drop_least_needed(all: &mut [Support]) {
    let mut least = (0, (true, f32::MAX));
    for (place, support) in all.iter().enumerate().rolled() {
        let mut sides = [false; 2];
        for (_, other) in all.iter().enumerate().filter(|it| it.0 != place).rolled() {
            let aside = support.direction.cross(other.point - support.point);
            sides[usize::from(aside > 0.0)] |= support.direction.dot(other.direction) > PARALLEL;
        }
        let need = (sides != [true; 2], support.pressing);
        if need < least.1 {
            least = (place, need);
        }
    }
    all[least.0] = all[all.len() - 1];
}
