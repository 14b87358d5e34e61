//! The pairs that are due to meet later in this sub-step.
//!
//! They lie unsorted in the scratch region: there are few, and most are cancelled unseen.

use bytemuck::{Pod, Zeroable};

use super::Step;
use crate::arena::view_mut;
use crate::rolled::Rolled;
use crate::store::Pair;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Appointment {
    time: f32,
    shapes: [u16; 2],
}

impl Step<'_> {
    /// A time beyond the sub-step is ignored. If the agenda is full, the latest appointment is left
    /// to the sweeps.
    #[inline(never)]
    pub(super) fn schedule(&mut self, pair: Pair, time: f32) {
        if time > self.substep {
            return;
        }
        let agenda: &mut [Appointment] = view_mut(self.store.scratch);
        let mut new = Appointment {
            time,
            shapes: pair.shapes,
        };
        if let Some(free) = agenda.get_mut(self.appointments) {
            *free = new;
            self.appointments += 1;
        } else {
            for old in agenda.iter_mut().rolled() {
                if old.time > new.time {
                    core::mem::swap(old, &mut new);
                }
            }
        }
    }

    /// Takes the earliest appointment off the agenda.
    pub(super) fn next_appointment(&mut self) -> Option<(Pair, f32)> {
        let agenda: &mut [Appointment] = view_mut(self.store.scratch);
        let (last, others) = agenda[..self.appointments].split_last_mut()?;
        for other in others.iter_mut().rolled() {
            if other.time < last.time {
                core::mem::swap(other, last);
            }
        }
        self.appointments -= 1;
        let Appointment { time, shapes } = *last;
        let bodies = shapes.map(|shape| self.store.shapes[usize::from(shape)].body);
        Some((Pair { shapes, bodies }, time))
    }

    /// Cancels the appointments of a body whose course has changed.
    pub(super) fn cancel_appointments(&mut self, body: usize) {
        let agenda: &mut [Appointment] = view_mut(self.store.scratch);
        let is_its = |shape: u16| usize::from(self.store.shapes[usize::from(shape)].body) == body;
        for index in (0..self.appointments).rev().rolled() {
            if agenda[index].shapes.into_iter().any(is_its) {
                self.appointments -= 1;
                agenda[index] = agenda[self.appointments];
            }
        }
    }
}
