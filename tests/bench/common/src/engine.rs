//! What the benchmark asks of an engine, and the part of a run that is the same for all.

use crate::record::{Activity, Failure, Pose};
use crate::scene::{Layout, MAX_PIECES, Piece};

/// A scene that is to sleep gets a minute to do so.
const MAX_SETTLING_TICKS: usize = 3600;

/// A physics engine that has been given the scene's gravity and settings.
pub trait Engine {
    /// The engine's own handle.
    type Body: Copy;

    fn add(&mut self, piece: &Piece) -> Result<Self::Body, Failure>;
    fn hinge(&mut self, bodies: [Self::Body; 2], pin: [f32; 2]) -> Result<(), Failure>;
    /// Advances by one tick. Nothing else is counted.
    fn step(&mut self);
    fn pose(&self, body: Self::Body) -> Pose;
    /// What the last step did.
    fn activity(&self) -> Activity;
    /// The most bytes held so far, static data and Tumblebox's arena aside.
    fn peak_memory(&self) -> usize;

    /// Adds a whole scene, and returns a handle for each piece.
    fn populate(
        &mut self,
        layout: &Layout,
    ) -> Result<heapless::Vec<Self::Body, MAX_PIECES>, Failure> {
        let pieces = layout.pieces.iter();
        let bodies: heapless::Vec<_, MAX_PIECES> = pieces
            .map(|piece| self.add(piece))
            .collect::<Result<_, _>>()?;
        for hinge in &layout.hinges {
            self.hinge(hinge.pieces.map(|index| bodies[index]), hinge.pin)?;
        }
        Ok(bodies)
    }

    /// Steps until every body sleeps.
    fn settle(&mut self) -> Result<(), Failure> {
        for _ in 0..MAX_SETTLING_TICKS {
            self.step();
            if self.activity().awake == 0 {
                return Ok(());
            }
        }
        Err(Failure::NeverSleeps)
    }
}
