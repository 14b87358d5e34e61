//! What a scene is, and the parts that scenes share.

mod columns;
mod dashboard;
mod free_body;
pub mod grip;
mod history;
mod info;
mod lab;
mod measure;
mod plot;
mod room;

use tumblebox::Error;

pub(crate) use dashboard::{Dashboard, draw_bar, draw_plumb};
pub(crate) use free_body::{Cause, Force, for_each_force};
pub(crate) use history::History;
pub use info::SceneInfo;
pub(crate) use lab::Lab;
pub(crate) use measure::{
    energy_above, energy_from, report_body, report_world, report_world_from, round_up,
};
pub(crate) use plot::{Trace, draw_abreast, draw_stacked};
pub(crate) use room::Room;

use crate::hash::StateHash;
use crate::input::Controls;
use crate::paint::Canvas;

/// Takes one column of a CSV row: its name, and its value in SI units.
pub(crate) type Row<'a> = dyn FnMut(&'static str, f32) + 'a;

/// What buttons B, X and Y do just now, in a word each. An empty one does nothing.
pub(crate) struct Legends {
    pub b: &'static str,
    pub x: &'static str,
    pub y: &'static str,
}

/// A running scene. Its module also has a `static INFO: SceneInfo`.
///
/// An error from any method stops the scene, and is shown in its place.
pub(crate) trait Scene {
    /// Builds the scene in a lab whose world is new.
    fn start(lab: &mut Lab) -> Result<Self, Error>
    where
        Self: Sized;

    /// Follows a change to a setting that does not restart the scene.
    fn apply_settings(&mut self, _lab: &mut Lab) -> Result<(), Error> {
        Ok(())
    }

    /// Carries out one of the menu's [`SceneInfo::actions`], given by its index.
    fn act(&mut self, _action: usize, _lab: &mut Lab) -> Result<(), Error> {
        Ok(())
    }

    /// Advances by [`TICK`](crate::TICK).
    fn tick(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error>;

    /// Takes a tick's input while paused. It may change what is shown, but not the world.
    fn inspect(&mut self, _controls: &Controls, _lab: &mut Lab) {}

    fn legends(&self, lab: &Lab) -> Legends;

    /// What button B does in [`inspect`](Self::inspect).
    fn legend_while_paused(&self) -> &'static str {
        ""
    }

    /// Paints every pixel of `lab.stage`, to which `canvas` is clipped.
    fn draw(&self, canvas: &mut Canvas, lab: &Lab);

    /// Gives the CSV columns that follow `time`.
    fn report(&self, lab: &Lab, row: &mut Row);

    /// Adds whatever state the scene keeps outside the world.
    fn hash(&self, hash: &mut StateHash);
}
