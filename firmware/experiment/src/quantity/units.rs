//! The units that a value may be written in.

use core::f64::consts::{PI, TAU};

/// Radians in a degree.
pub const DEGREE: f64 = PI / 180.0;

/// For each SI unit as the lab writes it: the ways to type it or a multiple of it, [`plain`] and
/// set apart by spaces, each with its size.
const UNITS: &[(&str, &[(&str, f64)])] = &[
    ("", &[("%", 0.01)]),
    (
        "m",
        &[
            ("m metre metres meter meters", 1.0),
            ("cm", 0.01),
            ("mm", 0.001),
            ("km", 1000.0),
        ],
    ),
    ("kg", &[("kg", 1.0), ("g gram grams", 0.001), ("t", 1000.0)]),
    ("s", &[("s sec second seconds", 1.0), ("ms", 0.001)]),
    (
        "rad",
        &[
            ("rad radian radians", 1.0),
            ("deg ° degree degrees", DEGREE),
            ("turn turns", TAU),
        ],
    ),
    (
        "m/s",
        &[("m/s ms-1", 1.0), ("cm/s", 0.01), ("km/h", 1.0 / 3.6)],
    ),
    ("m/s²", &[("m/s2 m/s/s ms-2 n/kg", 1.0), ("cm/s2", 0.01)]),
    (
        "rad/s",
        &[
            ("rad/s rads-1", 1.0),
            ("deg/s °/s", DEGREE),
            ("rpm", TAU / 60.0),
        ],
    ),
    ("1/s", &[("1/s /s s-1", 1.0)]),
    ("N", &[("n newton newtons", 1.0), ("kn", 1000.0)]),
    ("N/m", &[("n/m nm-1", 1.0), ("n/cm", 100.0), ("kn/m", 1e3)]),
    ("N s/m", &[("ns/m kg/s", 1.0)]),
    ("N m", &[("nm", 1.0)]),
    ("N m/rad", &[("nm/rad", 1.0)]),
    ("N m s/rad", &[("nms/rad nms", 1.0)]),
    ("kg m²", &[("kgm2", 1.0), ("gcm2", 1e-7)]),
];

/// Every way to type a unit, with its SI unit and its size in that.
pub fn spellings() -> impl Iterator<Item = (&'static str, &'static str, f64)> {
    UNITS.iter().flat_map(|&(si, multiples)| {
        let named = move |&(names, size): &(&'static str, f64)| {
            names.split(' ').map(move |name| (name, si, size))
        };
        multiples.iter().flat_map(named)
    })
}

/// The SI unit of what `text` names, and its size in that.
pub fn find(text: &str) -> Option<(&'static str, f64)> {
    let found = spellings().find(|(name, ..)| plain(text).eq(name.chars()));
    found.map(|(_, si, size)| (si, size))
}

/// A unit without what is only typography: `Kg·m^2` and `kg m²` are both `kgm2`.
fn plain(text: &str) -> impl Iterator<Item = char> {
    let is_joiner = |c: char| c.is_whitespace() || "·⋅*^.".contains(c);
    text.chars()
        .filter(move |&c| !is_joiner(c))
        .map(|c| match c {
            '¹' => '1',
            '²' => '2',
            '⁻' | '−' => '-',
            'º' | '˚' => '°',
            _ => c.to_ascii_lowercase(),
        })
}
