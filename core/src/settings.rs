//! How the solver spends its time.

use crate::error::{Error, in_range};
use crate::limits::{MAX_SPEED, MAX_SPIN, MAX_STEP};

/// The solver's settings. Start from a preset, and change what you need.
///
/// ```
/// # use tumblebox::{Settings, World};
/// # let mut buffer = [0; 64];
/// # let mut world = World::new(&mut buffer);
/// let mut settings = Settings::precise();
/// settings.sleep = false;
/// world.set_settings(settings)?;
/// # Ok::<(), tumblebox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The longest sub-step, in seconds, from 0.00001 to 1. A tick is cut into equal sub-steps.
    pub max_substep: f32,
    /// Sweeps over all contacts and joints in each sub-step; at least 1. Contacts that have not
    /// converged get further ones, and a pile that is settling gets at least 4. A tick's budget for
    /// further sweeps and for impacts is in proportion to this.
    pub velocity_sweeps: u8,
    /// Sweeps that remove overlap, each time that is done. They stop once none is left, and go on
    /// up to six times as long while some is deep: over 2 % of a body's reach, or 6 mm.
    pub position_sweeps: u8,
    /// The most impacts of one body in one sub-step. Further ones do not bounce.
    pub max_impacts: u8,
    /// Whether bodies that have hardly moved keep their contacts, and overlap is removed once a
    /// tick. Otherwise each sub-step finds all contacts afresh and removes overlap.
    pub reuse_contacts: bool,
    /// Shapes that meet no faster than this do not bounce, in m/s. The exception is a jointed body that passes
    /// a faster blow on at once, with a restitution of 0.5 or more.
    pub bounce_threshold: f32,
    /// The overlap that is left alone, so that resting contacts last, in metres.
    pub slop: f32,
    /// A margin around each shape that collides like the shape itself, in metres.
    pub skin: f32,
    /// Whether bodies at rest fall asleep, and then cost next to nothing.
    pub sleep: bool,
    /// A body is at rest below this speed, in m/s.
    pub sleep_speed: f32,
    /// A body is at rest below this spin, in rad/s.
    pub sleep_spin: f32,
    /// Bodies that touch fall asleep together, once all have rested this long, in seconds.
    pub sleep_delay: f32,
}

impl Settings {
    /// The default: as little work as keeps piles and stacks true.
    pub const fn fast() -> Self {
        Self {
            max_substep: 1.0 / 240.0,
            velocity_sweeps: 1,
            position_sweeps: 2,
            max_impacts: 16,
            reuse_contacts: true,
            bounce_threshold: 1.0,
            slop: 0.0008,
            skin: 0.0,
            sleep: true,
            sleep_speed: 0.01,
            sleep_spin: 2.0 * core::f32::consts::PI / 180.0,
            sleep_delay: 0.5,
        }
    }

    /// Fresh contacts and many sweeps in every sub-step, at several times the cost.
    pub const fn precise() -> Self {
        Self {
            velocity_sweeps: 12,
            position_sweeps: 8,
            max_impacts: 64,
            reuse_contacts: false,
            ..Self::fast()
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        in_range("max_substep", self.max_substep, 1e-5, MAX_STEP)?;
        in_range("velocity_sweeps", self.velocity_sweeps.into(), 1.0, 255.0)?;
        in_range("bounce_threshold", self.bounce_threshold, 0.0, MAX_SPEED)?;
        in_range("slop", self.slop, 0.0, 1.0)?;
        in_range("skin", self.skin, 0.0, 1.0)?;
        in_range("sleep_speed", self.sleep_speed, 0.0, MAX_SPEED)?;
        in_range("sleep_spin", self.sleep_spin, 0.0, MAX_SPIN)?;
        in_range("sleep_delay", self.sleep_delay, 0.0, 3600.0)?;
        Ok(())
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::fast()
    }
}
