//! What the page can ask, as JSON. `page/protocol.ts` is the other side of this file.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::mem;

use embedded_graphics::prelude::Point;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use tumblebox_app::{Key, Screen, Tilt};
use tumblebox_notebook::{Command, parse};

use crate::data::Sheet;
use crate::describe;
use crate::field::Field;
use crate::file::{self, File};
use crate::lab::{Clock, Lab};
use crate::link::Link;
use crate::picture::Picture;
use crate::problem::{Outcome, Problem};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// Changes something, and has no reply but a refusal.
    Do(Action),
    Get(Query),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Action {
    /// The size of the large screen, for runs that start from now on.
    Fit(u32, u32),
    Follow(String),
    Edit(String),
    Seed(String),
    Board(bool),
    /// A setting, and what was typed or chosen for it.
    Set(String, String),
    /// A setting, and the notch of its slider.
    Slide(String, usize),
    Defaults,
    Restart,
    Pause(bool),
    Slow(bool),
    Step,
    TakeOver,
    /// The names of the keys that are down, and the pixel that is pressed.
    Hold(Vec<String>, Option<(i32, i32)>),
    Tilt(Option<(i16, i16)>),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Query {
    Catalog,
    Thumbnail(String),
    /// Lets this many microseconds pass.
    Frame(u32),
    Clock,
    Setup,
    Measurements,
    /// Whether the app's menu took this character, or this turn of the wheel.
    Type(char),
    Scroll(i8),
    /// Opens the file that comes with the request, which has this name.
    Open(String),
    Picture,
    Recording,
    ThisRun,
    AllRuns,
}

/// Answers the page's requests.
#[derive(Default)]
pub struct Desk {
    lab: Lab,
    large_screen: Screen,
    /// What the page's canvas shows.
    screen: Picture,
    /// Any other picture that the current request has asked for.
    still: Option<Picture>,
    /// The set-up that the page last asked for.
    described: Option<Link>,
}

impl Desk {
    /// Returns the reply to a `request`, both as JSON, and the pixels of what it drew.
    pub fn answer(&mut self, request: &[u8], file: &[u8]) -> (String, &[u8]) {
        self.still = None;
        let outcome = match serde_json::from_slice(request) {
            Ok(Request::Do(action)) => self.act(action).map(|()| Json::Null),
            Ok(Request::Get(query)) => self.get(query, file),
            Err(error) => Err(Problem::new(error)),
        };
        let reply = match outcome {
            Ok(value) => Json::from_iter([("value", value)]),
            Err(Problem { message, line }) => json!({ "refusal": message, "line": line }),
        };
        let picture = self.still.as_ref().unwrap_or(&self.screen);
        (reply.to_string(), picture.bytes())
    }

    fn act(&mut self, action: Action) -> Outcome {
        let (lab, large) = (&mut self.lab, self.large_screen);
        let (link, clock) = (lab.link(), lab.clock());
        let field = |name| Field::find(link.settings.scene(), name);
        match action {
            Action::Fit(width, height) => self.large_screen = Screen::new(width, height)?,
            Action::Follow(text) => lab.follow(Link::read(&text)?, large)?,
            Action::Edit(text) if link.settings.scene().source() == Some(&text) => {}
            Action::Edit(text) => lab.replace_scene(file::experiment(text.as_bytes())?)?,
            Action::Seed(text) => {
                let seed = parse::seed(text.trim()).map_err(Problem::new)?;
                lab.start_over(Link { seed, ..link }, large)?;
            }
            Action::Board(board) => lab.start_over(Link { board, ..link }, large)?,
            Action::Set(name, typed) => lab.set(&name, &field(&name)?.value_typed(&typed))?,
            Action::Slide(name, notch) => lab.set(&name, &field(&name)?.value_at(notch))?,
            Action::Defaults => lab.set_defaults()?,
            Action::Restart => lab.restart(large)?,
            Action::Pause(paused) => lab.set_clock(Clock { paused, ..clock })?,
            Action::Slow(slow) => lab.set_clock(Clock { slow, ..clock })?,
            Action::Step => lab.single_step()?,
            Action::TakeOver => lab.stop_playback(),
            Action::Hold(names, pointer) => {
                let keys = names.iter().filter_map(|name| Key::from_name(name));
                lab.hold(keys.collect(), pointer.map(Point::from));
            }
            Action::Tilt(reading) => lab.inputs.tilt = reading.map(|(x, y)| Tilt::new(x, y)),
        }
        Ok(())
    }

    fn get(&mut self, query: Query, file: &[u8]) -> Outcome<Json> {
        let lab = &mut self.lab;
        Ok(match query {
            Query::Catalog => describe::catalog(),
            Query::Thumbnail(name) => {
                let scene = parse::scene(&name).map_err(Problem::new)?;
                self.still.insert(Picture::thumbnail(scene)?).width().into()
            }
            Query::Frame(micros) => self.frame(micros),
            Query::Clock => json!({ "paused": lab.clock().paused, "slow": lab.clock().slow }),
            Query::Setup => describe::setup(*self.described.insert(lab.link())),
            Query::Measurements => describe::measurements(lab.app()),
            Query::Type(character) => lab.offer(Command::Type(character)).into(),
            Query::Scroll(notches) => lab.offer(Command::Scroll(notches)).into(),
            Query::Open(name) => self.open(&name, file)?,
            Query::Picture => self.still.insert(Picture::of(lab.app())).width().into(),
            Query::Recording => lab.run.recording()?.into(),
            Query::AllRuns if !lab.folder.all().is_empty() => sheets(lab.folder.all())?,
            Query::ThisRun | Query::AllRuns => {
                sheets(&lab.folder.current(&lab.run.setup(), lab.app()))?
            }
        })
    }

    fn frame(&mut self, micros: u32) -> Json {
        let lab = &mut self.lab;
        // A display faster than 60 Hz has frames with no tick, and so with nothing new to draw.
        let has_changed = lab.advance(micros) && self.screen.draw(lab.app(), lab.pace());
        json!({
            "width": has_changed.then(|| self.screen.width()),
            "progress": lab.progress(),
            "hasNewSetup": self.described != Some(lab.link()),
            "notices": mem::take(&mut lab.notices),
        })
    }

    fn open(&mut self, name: &str, bytes: &[u8]) -> Outcome<Json> {
        Ok(match File::recognise(name, bytes)? {
            File::Experiment(scene) => {
                json!({ "kind": "experiment", "link": Link::to(scene).to_string() })
            }
            File::Draft(text) => json!({ "kind": "draft", "text": text }),
            File::Recording => {
                self.lab.play(bytes).map_err(|Problem { message, .. }| {
                    Problem::new(format_args!("read as a recording, {message}"))
                })?;
                json!({ "kind": "recording" })
            }
        })
    }
}

fn sheets(sheets: &[Sheet]) -> Outcome<Json> {
    if sheets.is_empty() {
        return Err(Problem::new("the scene has not run, so there is no data"));
    }
    let entry = |sheet: &Sheet| json!({ "name": sheet.name, "text": sheet.text });
    Ok(sheets.iter().map(entry).collect())
}
