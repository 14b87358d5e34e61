//! The solver's settings.

use core::mem::MaybeUninit;

use tumblebox::Settings;

use crate::error::tbResult;
use crate::pointers::given;
use crate::values::tbReserved;
use crate::world::{answer, tbWorld, with_world};

/// The solver's settings. Begin with tbDefaultSettings, tbPreciseSettings or tbWorld_GetSettings.
#[repr(C)]
pub struct tbSettings {
    /// The longest sub-step, in seconds. A tick is cut into equal sub-steps.
    pub max_substep: f32,
    /// Shapes that meet no faster than this do not bounce, in m/s.
    pub bounce_threshold: f32,
    /// The overlap that is left alone, so that resting contacts last, in metres.
    pub slop: f32,
    /// A margin around each shape that collides like the shape itself, in metres.
    pub skin: f32,
    /// A body is at rest below this speed, in m/s.
    pub sleep_speed: f32,
    /// A body is at rest below this spin, in rad/s.
    pub sleep_spin: f32,
    /// Bodies that touch fall asleep together, once all have rested this long, in seconds.
    pub sleep_delay: f32,
    /// Sweeps over all contacts and joints in each sub-step; at least 1.
    pub velocity_sweeps: u8,
    /// Sweeps that remove overlap, each time that is done.
    pub position_sweeps: u8,
    /// The most impacts of one body in one sub-step. Further ones do not bounce.
    pub max_impacts: u8,
    /// Whether bodies that have hardly moved keep their contacts.
    pub reuse_contacts: bool,
    /// Whether bodies at rest fall asleep, and then cost next to nothing.
    pub sleep: bool,
    /// Leave this alone.
    pub reserved: tbReserved,
}

impl From<Settings> for tbSettings {
    fn from(settings: Settings) -> Self {
        Self {
            max_substep: settings.max_substep,
            bounce_threshold: settings.bounce_threshold,
            slop: settings.slop,
            skin: settings.skin,
            sleep_speed: settings.sleep_speed,
            sleep_spin: settings.sleep_spin,
            sleep_delay: settings.sleep_delay,
            velocity_sweeps: settings.velocity_sweeps,
            position_sweeps: settings.position_sweeps,
            max_impacts: settings.max_impacts,
            reuse_contacts: settings.reuse_contacts,
            sleep: settings.sleep,
            reserved: tbReserved::DEFAULT,
        }
    }
}

/// The settings of a new world: as little work as keeps piles and stacks true.
#[unsafe(no_mangle)]
pub extern "C" fn tbDefaultSettings() -> tbSettings {
    Settings::fast().into()
}

/// Fresh contacts and many sweeps in every sub-step, at several times the cost.
#[unsafe(no_mangle)]
pub extern "C" fn tbPreciseSettings() -> tbSettings {
    Settings::precise().into()
}

/// Reads the solver's settings.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_GetSettings(
    world: Option<&tbWorld>,
    settings: Option<&mut MaybeUninit<tbSettings>>,
) -> tbResult {
    answer(world, (settings, "settings"), |world| {
        Ok(world.settings().into())
    })
}

/// Replaces the solver's settings. A change wakes every body.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_SetSettings(
    world: Option<&tbWorld>,
    settings: Option<&tbSettings>,
) -> tbResult {
    with_world(world, |world| {
        let wanted = given(settings, "settings")?;
        wanted.reserved.check("tbDefaultSettings")?;
        let mut settings = world.settings();
        settings.max_substep = wanted.max_substep;
        settings.bounce_threshold = wanted.bounce_threshold;
        settings.slop = wanted.slop;
        settings.skin = wanted.skin;
        settings.sleep_speed = wanted.sleep_speed;
        settings.sleep_spin = wanted.sleep_spin;
        settings.sleep_delay = wanted.sleep_delay;
        settings.velocity_sweeps = wanted.velocity_sweeps;
        settings.position_sweeps = wanted.position_sweeps;
        settings.max_impacts = wanted.max_impacts;
        settings.reuse_contacts = wanted.reuse_contacts;
        settings.sleep = wanted.sleep;
        Ok(world.set_settings(settings)?)
    })
}
