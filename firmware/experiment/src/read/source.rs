//! A plan as Rust source, for a build script to put in flash.

use alloc::format;
use alloc::string::String;

use crate::plan::Experiment;

const IMPORTS: &str = "use tumblebox_experiment::plan::\
                       {*, BodyKind::*, Hue::*, Link::*, Measure::*, Outline::*, Term::*};";

/// An expression of type `Experiment<'static>`.
///
/// A plan's derived `Debug` text is already Rust, but for the `&` of each slice: plans hold no
/// arrays, and no number that is not finite.
pub fn to_rust(experiment: &Experiment) -> String {
    let mut source = format!("{{\n#[allow(unused_imports)]\n{IMPORTS}\n");
    for line in format!("{experiment:#?}").lines() {
        source += &match (line.strip_suffix('['), line.strip_suffix("[],")) {
            (Some(start), _) => format!("{start}&[\n"),
            (_, Some(start)) => format!("{start}&[],\n"),
            _ => format!("{line}\n"),
        };
    }
    source + "}\n"
}
