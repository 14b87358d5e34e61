//! Choosing the few [supports](super::supports) that take a blow, from however many there are.

use crate::math::Vec2;
use crate::rolled::Rolled;
use crate::solver::Contact;
use crate::store::Pair;

/// The most supports that share a body's or a mechanism's part of a blow. Others take theirs afterwards.
pub(super) const MAX_SUPPORTS: usize = 3;
/// Supports push the same way if the cosine between their directions is above this.
const PARALLEL: f32 = 0.99;

#[derive(Clone, Copy)]
pub(super) struct Support {
    pub pair: Pair,
    /// With only the points that touch.
    pub contact: Contact,
    /// The body that it holds.
    pub body: usize,
    /// A point on the line along which it pushes that body.
    pub point: Vec2,
    /// How fast that body's scratch presses on it, in m/s.
    pub pressing: f32,
}

impl Support {
    /// The way that it pushes its body.
    fn direction(&self) -> Vec2 {
        self.contact.normal * [-1.0, 1.0][self.pair.key.side_of(self.body)]
    }
}

pub(super) struct SupportSet {
    /// With a place to spare for the next.
    all: [Support; MAX_SUPPORTS + 1],
    count: usize,
}

impl SupportSet {
    /// Any pair will do for the `filler` of its empty places.
    #[inline(always)]
    pub fn new(filler: Pair) -> Self {
        let empty = Support {
            pair: filler,
            contact: Contact::default(),
            body: 0,
            point: Vec2::ZERO,
            pressing: 0.0,
        };
        Self {
            all: [empty; _],
            count: 0,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, support: Support) {
        self.all[self.count] = support;
        if self.count == MAX_SUPPORTS {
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
        let (direction, mut sides) = (support.direction(), [false; 2]);
        for (_, other) in all.iter().enumerate().filter(|it| it.0 != place).rolled() {
            let aside = direction.cross(other.point - support.point);
            sides[usize::from(aside > 0.0)] |= direction.dot(other.direction()) > PARALLEL;
        }
        let need = (sides != [true; 2], support.pressing);
        if need < least.1 {
            least = (place, need);
        }
    }
    all[least.0] = all[all.len() - 1];
}
