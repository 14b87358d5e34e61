//! What the screen shows: `view` and `plot`.

use alloc::format;
use alloc::vec::Vec;

use super::slot::Slot;
use super::table::Item;
use super::{Read, Reader};
use crate::plan::{BodyKind, Curve, MAX_CURVES, Measure, View};

/// What can be plotted for one body.
const OF_A_BODY: &[(&str, Measure)] = &[
    ("x", Measure::X),
    ("y", Measure::Y),
    ("angle", Measure::Angle),
    ("vx", Measure::Vx),
    ("vy", Measure::Vy),
    ("spin", Measure::Spin),
    ("speed", Measure::Speed),
    ("acceleration", Measure::Acceleration),
];
/// What can be plotted for one body or for all.
const OF_ANY: &[(&str, Measure)] = &[
    ("energy", Measure::Energy),
    ("kinetic", Measure::Kinetic),
    ("potential", Measure::Potential),
    ("translational", Measure::Translational),
    ("rotational", Measure::Rotational),
    ("momentum_x", Measure::MomentumX),
    ("momentum_y", Measure::MomentumY),
    ("angular_momentum", Measure::AngularMomentum),
];
const OF_ALL: &[(&str, Measure)] = &[("spring", Measure::Spring)];

pub const ENERGY: &[Curve] = &[Curve {
    label: "energy",
    measure: Measure::Energy,
    body: None,
}];

impl<'a> Reader<'a, '_> {
    pub(super) fn view(&mut self, item: Item) -> Read<View<'a>> {
        let table = item.table("the view", &["center", "width", "height", "follow"])?;
        Ok(View {
            center: table.read("center", |item| self.pair(item, Slot::PLACE, "[x, y]"))?,
            width: table.read("width", |item| self.number(item, Slot::EXTENT))?,
            height: table.read("height", |item| self.number(item, Slot::EXTENT))?,
            follow: table.read("follow", |item| self.body_named(item, "a body"))?,
        })
    }

    pub(super) fn curves(&self, item: Item) -> Read<&'a [Curve<'a>]> {
        let curves = item.list(MAX_CURVES)?.into_iter();
        Ok(self.keep(curves.map(|item| self.curve(item)).collect::<Read<_>>()?))
    }

    /// The index of a body that `item` names, and that is not fixed.
    pub(super) fn moving_body(&self, item: Item, name: &str) -> Read<usize> {
        let index = self.find_body(item, name, "a body")?;
        match self.bodies[index].kind {
            BodyKind::Fixed => Err(item.refuse(format_args!("`{name}` is fixed, and never moves"))),
            _ => Ok(index),
        }
    }

    /// `energy`, `bob.speed`, or a column's name such as `bob_x`.
    fn curve(&self, item: Item) -> Read<Curve<'a>> {
        let text = item.text()?;
        let mut columns = self.bodies.iter().flat_map(|body| body.columns);
        let mark = match columns.any(|column| column.eq_ignore_ascii_case(text)) {
            true => '_',
            false => '.',
        };
        let (body, word) = match text.rsplit_once(mark) {
            Some((name, word)) => (Some(self.moving_body(item, name)?), word),
            None => (None, text),
        };
        let measures = [OF_ANY, if body.is_some() { OF_A_BODY } else { OF_ALL }].concat();
        let found = (measures.iter()).find(|(name, _)| name.eq_ignore_ascii_case(word));
        let Some(&(word, measure)) = found else {
            let names: Vec<_> = measures.iter().map(|&(name, _)| name).collect();
            let what = match body {
                Some(_) => "a quantity of a body",
                None => "a total to plot (for one body, write \"NAME.speed\")",
            };
            return Err(item.unknown(what, word, names));
        };
        let label = format!("{} {word}", body.map_or("", |body| self.bodies[body].name));
        Ok(Curve {
            label: self.heap.alloc_str(label.replace('_', " ").trim()),
            measure,
            body,
        })
    }
}
