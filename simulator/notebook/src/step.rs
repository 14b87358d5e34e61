//! Everything that can be done to a running app.

use tumblebox_app::{App, Input, SceneInfo, SettingError};

use crate::Assignment;

/// One step of a run. A front end that changes the app only by these can be recorded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// 1/60 s passes, with this input.
    Tick(Input),
    /// Something is done between two ticks.
    Command(Command),
}

/// What a front end's own controls can do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// [`App::set`].
    Set(Assignment),
    /// [`App::open`]. The scene starts afresh even if it is the one that is running.
    Open(&'static SceneInfo),
    /// [`App::restart`].
    Restart,
    /// [`App::set_paused`].
    Pause(bool),
    /// [`App::set_slow_motion`].
    SlowMotion(bool),
    /// [`App::single_step`].
    SingleStep,
    /// [`App::scroll`].
    Scroll(i8),
    /// [`App::type_character`].
    Type(char),
}

impl Step {
    /// Takes the step, and returns whether simulated time advanced. An error changes nothing.
    pub fn apply(&self, app: &mut App) -> Result<bool, SettingError> {
        let command = match self {
            Self::Tick(input) => return Ok(app.tick(*input)),
            Self::Command(command) => command,
        };
        match *command {
            Command::Set(ref assignment) => app.set(&assignment.name, &assignment.value)?,
            Command::Open(scene) => open_afresh(app, scene),
            Command::Restart => app.restart(),
            Command::Pause(paused) => app.set_paused(paused),
            Command::SlowMotion(slow) => app.set_slow_motion(slow),
            Command::SingleStep => return Ok(app.single_step()),
            Command::Scroll(notches) => app.scroll(notches),
            Command::Type(character) => app.type_character(character),
        }
        Ok(false)
    }
}

/// A replay reads an experiment's text anew, so it must not matter whether that one is running.
fn open_afresh(app: &mut App, scene: &'static SceneInfo) {
    if scene == app.settings().scene() {
        app.set_paused(false);
        app.set_slow_motion(false);
        app.restart();
    }
    app.open(scene);
}
