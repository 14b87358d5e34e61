//! `[[joint]]`.

use alloc::format;

use super::slot::Slot;
use super::table::{Item, Table};
use super::{Read, Reader};
use crate::plan::{BodyKind, Joint, Link, Number, Pair, Term};

const KEYS: &[&str] = &[
    "kind",
    "bodies",
    "on",
    "at",
    "axis",
    "length",
    "stiffness",
    "damping",
    "limits",
    "motor",
    "collide",
];
const LINKS: &[(&str, Link)] = &[
    ("distance", Link::Distance),
    ("rope", Link::Rope),
    ("hinge", Link::Hinge),
    ("weld", Link::Weld),
    ("slider", Link::Slider),
    ("wheel", Link::Wheel),
];
const ONE: Number = Number(&[Term::Constant(1.0)]);

/// The slots of a joint's numbers, along a line or about a point.
struct Freedom {
    limit: Slot,
    speed: Slot,
    strength: Slot,
    stiffness: Slot,
    damping: Slot,
}

const TRAVEL: Freedom = Freedom {
    limit: Slot::PLACE,
    speed: Slot::SPEED,
    strength: Slot::strength("N"),
    stiffness: Slot::strength("N/m"),
    damping: Slot::strength("N s/m"),
};
const TURN: Freedom = Freedom {
    limit: Slot::ANGLE,
    speed: Slot::SPIN,
    strength: Slot::strength("N m"),
    stiffness: Slot::strength("N m/rad"),
    damping: Slot::strength("N m s/rad"),
};

impl<'a> Reader<'a, '_> {
    pub(super) fn joint(&mut self, item: Item) -> Read<Joint<'a>> {
        let table = item.table("a joint", KEYS)?;
        let kind = table.require("kind", "\"hinge\"")?;
        let link = kind.choice("a kind of joint", LINKS)?;
        let (sprung, driven, lacks): (_, _, &[&str]) = match link {
            Link::Distance => (TRAVEL, TRAVEL, &["axis", "motor"]),
            Link::Rope => (
                TRAVEL,
                TRAVEL,
                &["axis", "motor", "limits", "stiffness", "damping"],
            ),
            Link::Hinge => (TURN, TURN, &["axis", "length"]),
            Link::Weld => (TURN, TURN, &["axis", "length", "motor", "limits"]),
            Link::Slider => (TRAVEL, TRAVEL, &["length"]),
            Link::Wheel => (TRAVEL, TURN, &["length"]),
        };
        table.forbid(lacks, format!("a {} joint has none", kind.text()?))?;

        let [first, second] = self.ends(&table)?;
        let axis = table.read("axis", |item| self.pair(item, Slot::DIRECTION, "[x, y]"))?;
        let usual_axis = match link {
            Link::Wheel => Pair(Number::ZERO, ONE),
            _ => Pair(ONE, Number::ZERO),
        };
        let at = table.read("at", |item| self.anchors(item, link))?;
        let limits = table.read("limits", |item| {
            self.pair(item, sprung.limit, "[lower, upper]")
        })?;
        Ok(Joint {
            link,
            first,
            second,
            on: table.read("on", |item| self.body_named(item, "a body"))?,
            at: at.unwrap_or_default(),
            axis: axis.unwrap_or(usual_axis),
            length: table.read("length", |item| self.number(item, Slot::LENGTH))?,
            spring: self.spring(&table, &sprung)?,
            limits,
            motor: table.read("motor", |item| self.motor(item, &driven))?,
            collides: table.read("collide", Item::flag)?.unwrap_or(false),
        })
    }

    fn ends(&self, table: &Table) -> Read<[usize; 2]> {
        const FORM: &str = "[\"ceiling\", \"bob\"]";
        let item = table.require("bodies", FORM)?;
        let [first, second] = item.two(FORM)?.map(|end| self.body_named(end, "a body"));
        let ends = [first?, second?];
        if !(ends.iter()).any(|&end| self.bodies[end].kind == BodyKind::Dynamic) {
            return Err(item.refuse("at least one of the two must be dynamic"));
        }
        Ok(ends)
    }

    fn anchors(&mut self, item: Item, link: Link) -> Read<&'a [Pair<'a>]> {
        let is_nested = (item.list(usize::MAX)?.iter()).any(|part| part.value.is_array());
        let points = if is_nested {
            self.points(item, 2)?
        } else {
            let point = self.pair(item, Slot::PLACE, "[x, y]")?;
            self.keep([point].into())
        };
        match (link, points.len()) {
            (Link::Distance | Link::Rope, 2) => Ok(points),
            (Link::Distance | Link::Rope, _) => {
                Err(item.refuse("this joint needs a point on each body, as [[x, y], [x, y]]"))
            }
            (_, 1) => Ok(points),
            _ => Err(item.refuse("this joint has one point, as [x, y]")),
        }
    }

    fn spring(&mut self, table: &Table, freedom: &Freedom) -> Read<Option<Pair<'a>>> {
        let stiffness = table.read("stiffness", |item| self.number(item, freedom.stiffness))?;
        let damping = table.read("damping", |item| self.number(item, freedom.damping))?;
        let [k, c] = [stiffness, damping].map(|given| given.unwrap_or(Number::ZERO));
        Ok(stiffness.or(damping).map(|_| Pair(k, c)))
    }

    fn motor(&mut self, item: Item, freedom: &Freedom) -> Read<Pair<'a>> {
        let table = item.table("a motor", &["speed", "strength"])?;
        Ok(Pair(
            self.number(table.require("speed", "1")?, freedom.speed)?,
            self.number(table.require("strength", "10")?, freedom.strength)?,
        ))
    }
}
