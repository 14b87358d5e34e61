//! Scenes and their measurements, as the page shows them. `page/protocol.ts` has the types.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use serde_json::{Value as Json, json};
use tumblebox_app::{App, SCENES};
use tumblebox_notebook::Recording;

use crate::field::Field;
use crate::file;
use crate::link::Link;

/// Every scene, for the gallery.
pub fn catalog() -> Json {
    // The list has the labs, then the experiments, then the games.
    let first_experiment = SCENES.iter().position(|scene| scene.source().is_some());
    let cards = SCENES.iter().enumerate().map(|(index, scene)| {
        let group = match scene.source() {
            Some(_) => "experiments",
            None if Some(index) < first_experiment => "labs",
            None => "games",
        };
        json!({
            "name": scene.name(),
            "title": scene.title(),
            "summary": scene.summary(),
            "group": group,
            "link": Link::to(scene).to_string(),
        })
    });
    json!({
        "cards": Json::from_iter(cards),
        "starter": Link::to(file::starter()).to_string(),
        "maxFileBytes": Recording::MAX_BYTES,
    })
}

/// The scene that is running, and how it is set up.
pub fn setup(link: Link) -> Json {
    let scene = link.settings.scene();
    let fields = (link.settings.iter()).map(|(setting, value)| Field(setting).describe(value));
    json!({
        "name": scene.name(),
        "title": scene.title(),
        "summary": scene.summary(),
        "help": help(scene.help()),
        "keys": scene.keys(),
        "source": scene.source(),
        "fields": Json::from_iter(fields),
        "conflict": link.settings.check().err().map(|error| error.to_string()),
        "seed": link.seed.to_string(),
        "board": link.board,
        "link": link.to_string(),
    })
}

fn help(text: &str) -> Json {
    let paragraphs = text.lines().filter(|line| !line.trim().is_empty());
    let block = |line: &str| {
        let heading = line.strip_prefix("# ");
        json!({ "text": heading.unwrap_or(line), "isHeading": heading.is_some() })
    };
    paragraphs.map(block).collect()
}

/// The latest row of the table, rounded for reading.
pub fn measurements(app: &App) -> Json {
    let mut rows = Vec::new();
    app.report(|name, value| {
        let unit = app.settings().scene().unit_of(name);
        let is_count = unit.is_empty() && value % 1.0 == 0.0;
        let value = format!("{:.*}", if is_count { 0 } else { 3 }, value + 0.0);
        rows.push(json!({ "name": name, "value": value, "unit": unit }));
    });
    rows.into()
}
