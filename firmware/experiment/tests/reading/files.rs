use tumblebox_experiment::plan::Experiment;

use crate::{INCLINE, load};

/// All that the physics and the menu depend on.
fn meaning(plan: &Experiment) -> String {
    let Experiment {
        gravity,
        view,
        curves,
        settings,
        bodies,
        joints,
        ..
    } = plan;
    format!("{gravity:?} {view:?} {curves:?} {settings:?} {bodies:?} {joints:?}").to_lowercase()
}

/// Quotes as a word processor curls them.
fn curled(open: char, close: char) -> String {
    let parts = INCLINE.split('"').zip([open, close].into_iter().cycle());
    let mut text: String = parts
        .map(|(part, quote)| format!("{part}{quote}"))
        .collect();
    text.pop();
    text
}

#[test]
fn what_editors_and_people_do_to_a_file_changes_nothing() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        let text = format!("\u{feff}{INCLINE}").replace('\n', "\r\n");
        text.encode_utf16().flat_map(bytes).collect()
    };
    let edits: [Vec<u8>; 14] = [
        INCLINE.replace('\n', "\r\n").into(),
        INCLINE.replace('\n', "\r").into(),
        format!("\u{feff}{INCLINE}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [b"# caf\xe9, in Latin-1\n", INCLINE.as_bytes()].concat(),
        INCLINE.to_uppercase().into(),
        INCLINE.replacen("[[body]]", "[[Body]]", 1).into(),
        curled('“', '”').into(),
        curled('„', '“').into(),
        curled('‘', '’').into(),
        curled('"', '”').into(),
        INCLINE.replace(" = ", "\u{a0}=\t").replace('-', "−").into(),
        INCLINE
            .replace(" deg", "°")
            .replace("mass = 2", "mass = '2000 g'")
            .into(),
    ];
    let expected = meaning(load(INCLINE).unwrap());
    for (number, edited) in edits.iter().enumerate() {
        assert_eq!(meaning(load(edited).unwrap()), expected, "edit {number}");
    }
}

#[test]
fn text_keeps_its_own_quotes_case_and_signs() {
    for (written, help) in [
        (r#""Say “Stop” # or don't""#, "Say “Stop” # or don't"),
        (r#""A \"B\" − c""#, "A \"B\" − c"),
        ("“Don’t”", "Don’t"),
        ("\"\"\"\n# Try\n\n  It's \"on\"\"\"\"", "# Try\nIt's \"on\""),
        ("''", ""),
    ] {
        let file = format!("format = 1\nhelp = {written}\n[[body]]\ncircle = 1");
        assert_eq!(load(file).unwrap().help, help);
    }
}

#[test]
fn formulas_follow_the_usual_rules() {
    for (formula, value) in [
        ("-a", -2.0),
        ("1 + a * b", 7.0),
        ("(1 + a) * b", 9.0),
        ("b - a - 1", 0.0),
        ("12 / a / b", 2.0),
        ("-a^2", -4.0),
        ("a^b^0", 2.0),
        ("2 * b²", 18.0),
        ("2/a", 1.0),
        ("1-a", -1.0),
        ("a + 50 cm", 2.5),
        ("50 cm + a", 2.5),
        ("a * 1e-1", 0.2),
        ("A × sin(30°) − cos(pi)", 2.0),
        ("sqrt(8 * a) + tan(0)", 4.0),
    ] {
        let file = format!(
            "format = 1\nsettings = {{ a = 2, b = 3 }}\n[[body]]\ncircle = 1\nat = ['{formula}', 0]"
        );
        let x = load(file).unwrap().bodies[0].at.0.get(&[2.0, 3.0]);
        assert!((x - value).abs() < 1e-6, "{formula} gives {x}");
    }
}

#[test]
fn a_setting_learns_its_unit_and_range_from_where_it_is_used() {
    let file = "format = 1\n[settings]\ngravity = 1.62\ne = 0.5\nm = { value = 2, min = 0 }
                [[body]]\ncircle = 1\nrestitution = 'e'\nmass = 'm'";
    let plan = load(file).unwrap();
    let found: Vec<_> = (plan.settings.iter())
        .map(|it| (it.unit, it.min, it.max))
        .collect();
    assert_eq!(
        found,
        [("m/s²", 0.0, 16.2), ("", 0.0, 1.0), ("kg", 1e-6, 20.0)]
    );
    assert_eq!(plan.gravity.get(&[3.0]), 3.0);
}

#[test]
fn a_title_gives_a_name_that_is_safe_for_a_file() {
    for (title, name) in [
        ("Double pendulum", "double_pendulum"),
        ("../=SUM(A1)", "sum_a1"),
        ("?", "experiment"),
    ] {
        assert_eq!(load(INCLINE.replace("Incline", title)).unwrap().name, name);
    }
}
