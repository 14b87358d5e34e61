//! What is known of a scene without running it.

use core::fmt;

use tumblebox_experiment::plan::Experiment;

use crate::paint::Mark;
use crate::{SCENES, Setting};

/// A scene's name, description and settings.
pub struct SceneInfo {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) icon: &'static [Mark],
    /// The help page: a paragraph to a line. A line that starts with `#` is a heading.
    pub(crate) help: &'static str,
    pub(crate) keys: &'static [(&'static str, &'static str)],
    /// The scene's own entries in the menu: a name, and a line about it.
    pub(crate) actions: &'static [(&'static str, &'static str)],
    pub(crate) settings: &'static [Setting],
    /// The plan, for a scene that comes from an experiment file.
    pub(crate) experiment: Option<&'static Experiment<'static>>,
}

impl SceneInfo {
    /// The scene with this [name](Self::name), in any letter case. `playground` finds the first of
    /// its pieces.
    pub fn find(name: &str) -> Option<&'static Self> {
        let is_playground = name.eq_ignore_ascii_case("playground");
        let name = if is_playground { "cradle" } else { name };
        let is_named = |scene: &&Self| scene.name.eq_ignore_ascii_case(name);
        SCENES.iter().copied().find(is_named)
    }

    /// One word in lower case.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its name as the screen shows it.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// What to try and what to watch: a paragraph to a line, with `# ` before a heading.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// The text of its file, if it is an experiment.
    pub fn source(&self) -> Option<&'static str> {
        self.experiment.map(|plan| plan.source)
    }

    /// What the scene is, in a few words.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// What can be changed.
    pub fn settings(&self) -> &'static [Setting] {
        self.settings
    }

    /// What the mouse and keyboard do here, beyond the four buttons: pairs of key and effect.
    pub fn keys(&self) -> &'static [(&'static str, &'static str)] {
        self.keys
    }
}

impl PartialEq for SceneInfo {
    fn eq(&self, other: &Self) -> bool {
        // A file may give its experiment any name, even that of another scene.
        core::ptr::eq(self, other)
    }
}

impl fmt::Debug for SceneInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
