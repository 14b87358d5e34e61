//! `[[body]]`.

use alloc::format;

use super::formula::is_in_name;
use super::slot::Slot;
use super::table::{Item, Table};
use super::{MAX_NAME, Read, Reader};
use crate::plan::{Body, BodyKind, Hue, MAX_POINTS, Number, Outline, Pair, Term};

const KEYS: &[&str] = &[
    "name",
    "kind",
    "on",
    "at",
    "angle",
    "velocity",
    "spin",
    "rectangle",
    "square",
    "circle",
    "capsule",
    "polygon",
    "chain",
    "mass",
    "inertia",
    "friction",
    "restitution",
    "rolling_resistance",
    "surface_speed",
    "drag",
    "spin_drag",
    "force",
    "torque",
    "collide",
    "trail",
    "color",
];
const SHAPES: [&str; 6] = [
    "rectangle",
    "square",
    "circle",
    "capsule",
    "polygon",
    "chain",
];
const KINDS: &[(&str, BodyKind)] = &[
    ("dynamic", BodyKind::Dynamic),
    ("fixed", BodyKind::Fixed),
    ("kinematic", BodyKind::Kinematic),
];
const HUES: &[(&str, Hue)] = &[
    ("red", Hue::Red),
    ("orange", Hue::Orange),
    ("yellow", Hue::Yellow),
    ("green", Hue::Green),
    ("teal", Hue::Teal),
    ("blue", Hue::Blue),
    ("violet", Hue::Violet),
    ("purple", Hue::Violet),
    ("pink", Hue::Pink),
    ("grey", Hue::Grey),
    ("gray", Hue::Grey),
];
const COLUMNS: [&str; 6] = ["x", "y", "angle", "vx", "vy", "spin"];

const ONE_KILOGRAM: Number = Number(&[Term::Constant(1.0)]);
const USUAL_FRICTION: Number = Number(&[Term::Constant(0.6)]);

impl<'a> Reader<'a, '_> {
    pub(super) fn body(&mut self, item: Item) -> Read<Body<'a>> {
        let table = item.table("a body", KEYS)?;
        let kind = kind_of(&table)?;
        let name = table.read("name", |item| self.new_name(item))?;
        let columns = (name.filter(|_| kind != BodyKind::Fixed).into_iter())
            .flat_map(|name| COLUMNS.map(|column| format!("{name}_{column}")))
            .map(|column| &*self.heap.alloc_str(&column));
        let columns = self.keep(columns.collect());
        let on = table.read("on", |item| self.body_named(item, "a body above this one"))?;
        let outline = self.outline(&table, kind)?;

        let mut pair = |key, slot, form| table.read(key, |item| self.pair(item, slot, form));
        let at = pair("at", Slot::PLACE, "[x, y]")?;
        let velocity = pair("velocity", Slot::SPEED, "[vx, vy]")?;
        let force = pair("force", Slot::FORCE, "[fx, fy]")?;
        let mut number = |key, slot| table.read(key, |item| self.number(item, slot));
        Ok(Body {
            name: name.unwrap_or_default(),
            columns,
            kind,
            on,
            at: at.unwrap_or(Pair::ZERO),
            angle: number("angle", Slot::ANGLE)?.unwrap_or(Number::ZERO),
            velocity: velocity.unwrap_or(Pair::ZERO),
            spin: number("spin", Slot::SPIN)?.unwrap_or(Number::ZERO),
            outline,
            mass: number("mass", Slot::MASS)?.unwrap_or(ONE_KILOGRAM),
            inertia: number("inertia", Slot::INERTIA)?,
            friction: number("friction", Slot::FRICTION)?.unwrap_or(USUAL_FRICTION),
            restitution: number("restitution", Slot::RESTITUTION)?.unwrap_or(Number::ZERO),
            rolling_resistance: number("rolling_resistance", Slot::ROLLING)?
                .unwrap_or(Number::ZERO),
            surface_speed: number("surface_speed", Slot::SPEED)?.unwrap_or(Number::ZERO),
            drag: number("drag", Slot::DRAG)?.unwrap_or(Number::ZERO),
            spin_drag: number("spin_drag", Slot::DRAG)?.unwrap_or(Number::ZERO),
            force,
            torque: number("torque", Slot::TORQUE)?,
            collides: table.read("collide", Item::flag)?.unwrap_or(true),
            has_trail: (table.read("trail", Item::flag)?).unwrap_or(kind == BodyKind::Dynamic),
            color: table.read("color", |item| item.choice("a color", HUES))?,
        })
    }

    /// The index of the body that `item` names, among those read so far.
    pub(super) fn body_named(&self, item: Item, what: &str) -> Read<usize> {
        self.find_body(item, item.text()?, what)
    }

    pub(super) fn find_body(&self, place: Item, name: &str, what: &str) -> Read<usize> {
        let names = self.bodies.iter().map(|body| body.name);
        let valid = names.filter(|name| !name.is_empty());
        (self.index_of(name)).ok_or_else(|| place.unknown(what, name, valid))
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        (self.bodies.iter()).position(|body| !name.is_empty() && body.name.to_lowercase() == name)
    }

    /// Names head columns. One that starts with a letter and holds no comma, quote or operator is
    /// text to any spreadsheet.
    fn new_name(&self, item: Item) -> Read<&'a str> {
        let name = item.line(MAX_NAME)?;
        let is_allowed = |c| is_in_name(c) || c == ' ' || c == '-';
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_allowed) {
            Err(item.refuse("a name is a letter, then letters, digits, spaces, _ or -"))
        } else if self.index_of(&name).is_some() {
            Err(item.refuse(format_args!("another body is called `{name}`")))
        } else if name.eq_ignore_ascii_case("momentum") {
            Err(item.refuse("`momentum_x` is already a column; choose another name"))
        } else {
            Ok(self.heap.alloc_str(&name))
        }
    }

    fn outline(&mut self, table: &Table, kind: BodyKind) -> Read<Option<Outline<'a>>> {
        let mut shapes = (SHAPES.into_iter()).filter_map(|key| Some((key, table.get(key)?)));
        let (key, item) = match (shapes.next(), shapes.next()) {
            (Some(only), None) => only,
            (Some((first, _)), Some((_, second))) => {
                let cause = format!("a body has one shape, and this one is already a {first}");
                return Err(second.refuse(cause));
            }
            _ if kind != BodyKind::Dynamic => return Ok(None),
            _ => {
                let cause = format!("this body needs a shape: one of {}", SHAPES.join(", "));
                return Err(table.whole.error(cause));
            }
        };
        Ok(Some(match key {
            "rectangle" => Outline::Rectangle(self.pair(item, Slot::SIZE, "[width, height]")?),
            "square" => {
                let side = self.number(item, Slot::SIZE)?;
                Outline::Rectangle(Pair(side, side))
            }
            "circle" => Outline::Circle(self.number(item, Slot::SIZE)?),
            "capsule" => Outline::Capsule(self.pair(item, Slot::SIZE, "[length, radius]")?),
            "polygon" => Outline::Polygon(self.points(item, MAX_POINTS)?),
            _ if kind == BodyKind::Dynamic => {
                return Err(item.refuse("a chain has no mass; add kind = \"fixed\""));
            }
            _ => Outline::Chain(self.points(item, MAX_POINTS)?),
        }))
    }
}

fn kind_of(table: &Table) -> Read<BodyKind> {
    let kind = table.read("kind", |item| item.choice("a kind of body", KINDS))?;
    let kind = kind.unwrap_or(BodyKind::Dynamic);
    if kind == BodyKind::Fixed {
        let reason = "a fixed body does not move; make it \"kinematic\" or \"dynamic\"";
        table.forbid(&["velocity", "spin"], reason)?;
    }
    if kind != BodyKind::Dynamic {
        table.forbid(
            &["force", "torque"],
            "only a dynamic body is moved by forces",
        )?;
    }
    Ok(kind)
}
