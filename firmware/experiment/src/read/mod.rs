//! From the bytes of a file to a plan, or to the line that is wrong and why.

mod body;
mod error;
mod formula;
mod joint;
mod numbers;
mod picture;
mod settings;
mod slot;
mod source;
mod table;
mod text;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use bumpalo::Bump;
pub use error::{ExperimentError, quoted};
use settings::Draft;
use slot::Slot;
pub use source::to_rust;
use table::{Item, Table};
pub use text::decode;
use tumblebox::World;

use crate::plan::{Body, Experiment, Failure, MAX_PARTS, Number, Part, Term};

/// The size limit of a file: 64 KiB.
pub const MAX_BYTES: usize = 64 << 10;
/// The version of the file format. It changes only when a file would come to mean something else.
const FORMAT: f32 = 1.0;
/// In characters: a name, and a line of text.
const MAX_NAME: usize = 40;
const MAX_LINE: usize = 200;
/// The arena in which an experiment is tried out: the board's.
const TRIAL_BYTES: usize = 320 << 10;
const EARTH: Number = Number(&[Term::Constant(9.81)]);
const USUAL_PLOT_SECONDS: f32 = 6.0;

const TOP_KEYS: &[&str] = &[
    "format",
    "name",
    "summary",
    "help",
    "gravity",
    "tilt",
    "solver",
    "sleep",
    "substep",
    "view",
    "plot",
    "plot_time",
    "impact",
    "settings",
    "body",
    "joint",
];

type Read<T> = Result<T, ExperimentError>;

/// Reads an experiment, which then stays in memory for good. A file with a mistake leaves nothing.
pub fn load(bytes: &[u8]) -> Read<&'static Experiment<'static>> {
    let source = decode(bytes);
    // A recording holds the text as UTF-8, which can be longer than the file was.
    if bytes.len().max(source.len()) > MAX_BYTES {
        let limit = MAX_BYTES >> 10;
        let cause = alloc::format!("the file is over the limit of {limit} KiB for an experiment");
        return Err(ExperimentError::new(None, cause));
    }
    read(&source, &Bump::new())?;
    let heap: &Bump = Box::leak(Box::default());
    Ok(heap.alloc(read(&source, heap)?))
}

fn read<'a>(source: &str, heap: &'a Bump) -> Read<Experiment<'a>> {
    let text = text::tidy(source)?;
    let root = table::parse(&text)?;
    let top = Item::root(&root, &text).entries()?;
    // The version comes first: a later format's new keys are not spelling mistakes.
    top.read("format", check_format)?;
    top.allow("an experiment", TOP_KEYS)?;
    top.require("format", "1")?;

    let reader = Reader {
        heap,
        settings: Vec::new(),
        bodies: Vec::new(),
    };
    let experiment = reader.experiment(&top, source)?;
    try_out(&experiment, &top)?;
    Ok(experiment)
}

fn check_format(item: Item) -> Read<()> {
    match numbers::literal_in(item, "")? {
        FORMAT => Ok(()),
        later if later > FORMAT => Err(item.refuse(format_args!(
            "this needs a newer Tumblebox; this one reads format {FORMAT}"
        ))),
        _ => Err(item.refuse(format_args!("expected format = {FORMAT}"))),
    }
}

/// The sections under the heading `[[key]]`.
fn sections<'t>(top: &Table<'t>, key: &str) -> Read<Vec<Item<'t>>> {
    let sections = top.read(key, |item| item.list(MAX_PARTS))?;
    Ok(sections.unwrap_or_default())
}

/// Builds the experiment once, so that what only the engine can refuse is given a line too.
fn try_out(experiment: &Experiment, top: &Table) -> Read<()> {
    let defaults: Vec<_> = experiment.settings.iter().map(|it| it.value).collect();
    let mut arena = vec![0; TRIAL_BYTES];
    let Err(Failure { part, error }) = experiment.build(&mut World::new(&mut arena), &defaults)
    else {
        return Ok(());
    };
    Err(match part {
        Part::World => top.whole.error(error),
        Part::Body(index) => sections(top, "body")?[index].refuse(error),
        Part::Joint(index) => sections(top, "joint")?[index].refuse(error),
    })
}

/// What has been read so far. `'a` is the plan's memory, and `'t` the file's.
struct Reader<'a, 't> {
    heap: &'a Bump,
    settings: Vec<Draft<'a, 't>>,
    bodies: Vec<Body<'a>>,
}

impl<'a, 't> Reader<'a, 't> {
    fn experiment(mut self, top: &Table<'t>, source: &str) -> Read<Experiment<'a>> {
        top.read("settings", |item| self.declare_settings(item))?;
        for item in sections(top, "body")? {
            let body = self.body(item)?;
            self.bodies.push(body);
        }
        if self.bodies.is_empty() {
            return Err((top.whole).error("there is no body; add one under the heading [[body]]"));
        }
        let joints = sections(top, "joint")?.into_iter();
        let joints = joints.map(|item| self.joint(item)).collect::<Read<_>>()?;

        let title = top.read("name", |item| item.line(MAX_NAME))?;
        let title = title.unwrap_or_else(|| "Experiment".into());
        let summary = top.read("summary", |item| item.line(MAX_LINE))?;
        let help = top.read("help", |item| item.text().map(paragraphs))?;
        let solvers = [("precise", true), ("fast", false)];
        let precise = top.read("solver", |item| item.choice("a solver", &solvers))?;
        let plot_time = top.read("plot_time", |item| self.number(item, Slot::PLOT_TIME))?;
        let plot_time = plot_time.map_or(USUAL_PLOT_SECONDS, |time| time.get(&self.defaults()));
        Ok(Experiment {
            source: self.heap.alloc_str(source),
            name: self.heap.alloc_str(&one_word(&title)),
            title: self.heap.alloc_str(&title),
            summary: self.heap.alloc_str(&summary.unwrap_or_default()),
            help: self.heap.alloc_str(&help.unwrap_or_default()),
            follows_tilt: top.read("tilt", Item::flag)?.unwrap_or(false),
            precise: precise.unwrap_or(true),
            sleep: top.read("sleep", Item::flag)?.unwrap_or(false),
            substep: top.read("substep", |item| self.number(item, Slot::SUBSTEP))?,
            view: (top.read("view", |item| self.view(item))?).unwrap_or_default(),
            curves: (top.read("plot", |item| self.curves(item))?).unwrap_or(picture::ENERGY),
            plot_seconds: libm::ceilf(plot_time) as u32,
            impact: top.read("impact", |item| self.moving_body(item, item.text()?))?,
            gravity: self.gravity(top)?,
            // Last, when every use of a setting is known.
            settings: {
                let settings = self.settings.iter().map(|it| self.finish_setting(it));
                self.keep(settings.collect::<Read<_>>()?)
            },
            joints: self.keep(joints),
            bodies: self.heap.alloc_slice_fill_iter(self.bodies),
        })
    }

    /// Without a `gravity` of its own, an experiment takes the setting of that name, or the Earth's.
    fn gravity(&mut self, top: &Table) -> Read<Number<'a>> {
        if let Some(item) = top.get("gravity") {
            return self.number(item, Slot::GRAVITY);
        }
        let Some(index) = self.settings.iter().position(|it| it.name == "gravity") else {
            return Ok(EARTH);
        };
        let place = self.settings[index].place();
        self.settings[index].put_in(place, Slot::GRAVITY, false)?;
        Ok(Number(self.keep(vec![Term::Variable(index as u8)])))
    }

    /// The value of each setting until it is changed.
    fn defaults(&self) -> Vec<f32> {
        self.settings.iter().map(|setting| setting.value).collect()
    }

    fn keep<T>(&self, items: Vec<T>) -> &'a [T] {
        self.heap.alloc_slice_fill_iter(items)
    }
}

/// "Double pendulum" becomes `double_pendulum`, which is safe in a file's name.
fn one_word(title: &str) -> String {
    let title = title.to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric());
    match words.filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        [] => "experiment".into(),
        ref words => words.join("_"),
    }
}

/// A paragraph to a line, with no empty ones.
fn paragraphs(text: &str) -> String {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let lines = lines.map(|line| line.replace(char::is_control, " "));
    lines.collect::<Vec<_>>().join("\n")
}
