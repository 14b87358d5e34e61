use proptest::prelude::*;
use tumblebox_experiment::read::MAX_BYTES;

use crate::{INCLINE, load};

/// Each case is a line of [`INCLINE`], what it is changed to, and a part of the message.
const CASES: &str = r#"
format = 1 | format = 2 | needs a newer Tumblebox
gravity = 9.81 | gravty = 9.81 | `gravty` is not a key of an experiment; did you mean `gravity`?
gravity = 9.81 | gravity = 9,81 | write decimals with a point
gravity = 9.81 | gravity = "9,810" | ambiguous; write 9810 or 9.810
gravity = 9.81 | gravity = nan | expected one number
gravity = 9.81 | substep = 1e-9 | must be from
view = { center | view = { centre | did you mean `center`?
plot = ["block.speed" | plot = ["blok.speed" | did you mean `block`?
plot = ["block.speed" | plot = ["block.sped" | did you mean `speed`?
plot = ["block.speed" | plot = ["ramp.speed" | is fixed
plot = ["block.speed" | plot = ["enrgy" | did you mean `energy`?
plot = ["block.speed" | plot = ["energy", "spring", "kinetic" | at most 3
max = "60 deg" | max = 60 | write "60 deg" or "60 rad"
max = "60 deg" | max = "10 deg" | outside its range
max = "60 deg" | max = "2 kg" | a value in kg, but a value in rad goes here
grip = { value | grip = { valeu | did you mean `value`?
grip = { value = 0.3, | grip = { | `value` is missing
grip = { | "2 grip" = { | a setting's name is a letter
kind = "fixed" | kind = "fixd" | did you mean `fixed`?
kind = "fixed" | kind = "static" | of dynamic, fixed, kinematic
kind = "fixed" | kind = fixed | put a word in quotes
angle = "slope" | angle = "slop" | did you mean `slope`?
angle = "slope" | angle = "sine(slope)" | did you mean `sin`?
angle = "slope" | angle = "(slope" | `)` is missing
angle = "slope" | angle = "2 slope" | put a * before
angle = "slope" | angle = "1 / (slope - slope)" | this is inf
angle = "slope" | spin = 1 | a fixed body does not move
rectangle = [6, 0.2] | rectangle = [6, 0,2] | write decimals with a point
rectangle = [6, 0.2] | rectangle = 6 | as [width, height]
name = "block" | name = "Ramp" | another body is called
name = "block" | name = "=1+1" | a name is a letter
name = "block" | name = "a,b" | a name is a letter
name = "block" | name = "momentum" | already a column
on = "ramp" | on = "block" | not a body above this one
mass = 2 | mass = 2 kg | in quotes
mass = 2 | mass = "2 kgs" | did you mean `kg`?
mass = 2 | mass = "2 m" | a value in m, but a value in kg goes here
mass = 2 | mass = "slope" | the setting `slope` is a value in rad
mass = 2 | mass = -2 | this is -2, but must be from
mass = 2 | square = 2 | duplicate key
mass = 2 | circle = 2 | already a square
mass = 2 | gravity = 2 | belongs at the top of the file
trail = true | trail = "yes" | true or false
kind = "distance" | kind = "hing" | did you mean `hinge`?
bodies = ["ramp", "block"] | bodies = ["ramp", "blocks"] | did you mean `block`?
stiffness = 40 | axis = [1, 0] | a distance joint has none
stiffness = 40 | at = [1, 0] | a point on each body
"#;

#[test]
fn a_mistake_is_named_with_its_line_its_cause_and_the_nearest_word() {
    let mut wrong = Vec::new();
    for case in CASES.trim().lines() {
        let [good, broken, cause] = case.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{case}");
        };
        let line = INCLINE
            .lines()
            .position(|line| line.contains(good))
            .unwrap()
            + 1;
        let error = load(INCLINE.replace(good, broken).replace('\n', "\r\n")).expect_err(case);
        if error.line() != Some(line) || !error.to_string().contains(cause) {
            wrong.push(format!("{case}\n    {error}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_fault_of_a_whole_section_points_at_its_heading() {
    for (good, broken, line, cause) in [
        ("format = 1", "", 1, "`format` is missing"),
        (
            "square = 0.4",
            "polygon = [[0, 0], [2, 2], [2, 0], [0, 1]]",
            19,
            "cross",
        ),
        ("square = 0.4", "", 19, "needs a shape"),
        (
            "square = 0.4",
            "polygon = [[0, 0], [1, 1], [2, 2]]",
            19,
            "no area",
        ),
        (
            "[\"ramp\", \"block\"]",
            "[\"block\", \"block\"]",
            28,
            "two different bodies",
        ),
    ] {
        let error = load(INCLINE.replace(good, broken)).unwrap_err();
        assert!(
            error.line() == Some(line) && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_file_in_another_encoding_is_told_how_to_be_saved() {
    let (before, after) = INCLINE.split_once(" deg").unwrap();
    let error = load([before.as_bytes(), b"\xb0", after.as_bytes()].concat()).unwrap_err();
    assert!(
        error.line() == Some(9) && error.to_string().contains("UTF-8"),
        "{error}"
    );
}

#[test]
fn each_limit_is_exact() {
    let padded = |bytes: usize| format!("{INCLINE}{}", "#".repeat(bytes - INCLINE.len()));
    let bodies = |count| format!("format = 1\n{}", "[[body]]\ncircle = 1\n".repeat(count));
    let settings = |count| {
        let lines: String = (0..count).map(|index| format!("s{index} = 1\n")).collect();
        format!("{}[settings]\n{lines}", bodies(1))
    };
    let points = |count| {
        let points: String = (0..count).map(|index| format!("[{index}, 0],")).collect();
        format!("format = 1\n[[body]]\nkind = 'fixed'\nchain = [{points}]")
    };
    let sum = |count: usize| format!("{}mass = '1{}'", bodies(1), "+1".repeat(count - 1));
    type File<'f> = &'f dyn Fn(usize) -> String;
    let cases: [(File, usize, &str); 5] = [
        (&padded, MAX_BYTES, "limit of 64 KiB"),
        (&bodies, 64, "at most 64"),
        (&settings, 12, "at most 12"),
        (&points, 64, "at most 64"),
        (&sum, 32, "at most 63 parts"),
    ];
    for (file, limit, cause) in cases {
        load(file(limit)).unwrap();
        let error = load(file(limit + 1)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn deep_nesting_and_long_words_get_a_short_plain_message() {
    let many = |text: &str| text.repeat(20_000);
    let values = [
        many("["),
        many("{a="),
        format!("'{}1'", many("(")),
        format!("\"\\u001b{}\"", many("z")),
    ];
    for value in values {
        let error = load(INCLINE.replace("mass = 2", &format!("mass = {value}"))).unwrap_err();
        let message = error.to_string();
        assert!(
            message.len() < 400 && !message.contains(char::is_control),
            "{message}"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_slip_gives_a_plan_or_a_line(
        at in 0..INCLINE.len(),
        dropped in 0..4_usize,
        typed in r#"[\[\]{}"'“”\\#=,.\-−*/()e019aé \n]{0,3}"#,
    ) {
        let file = [&INCLINE[..at], &typed, INCLINE.get(at + dropped..).unwrap_or("")].concat();
        if let Err(error) = load(&file) {
            prop_assert!(error.line().is_some_and(|line| line <= file.lines().count()), "{}", error);
        }
    }
}
