//! Measures the speed that a user sees, in the real firmware on the emulated board.
//!
//! Prints a line of CSV for each figure, for `scripts/bench`: `name,value,unit,relation,limit`.

use tumblebox_app::Key;
use tumblebox_board_tests::{
    Board, CYCLES_PER_SECOND, Firmware, Lab, Load, PIMORONI, WAVESHARE_TOUCH,
};

/// The length of a measurement, in milliseconds.
const STRETCH: u64 = 2000;

/// Four boxes drop in a second.
const MILLIS_PER_BOX: u64 = 250;

fn main() {
    let mut lab = Lab::start(&PIMORONI);
    let miss = lab.board.miss_cost();
    figure("a flash cache miss", miss.anywhere as f64, "cycles");
    figure(
        "a miss of the next line along",
        miss.following_on as f64,
        "cycles",
    );
    dropping_on_a_pile(&mut lab);
    still_pile(&mut lab);
    bouncing_boxes();
    scrolling();
    whole_screen_changing();
    pile_of_250();
    turning();
}

fn dropping_on_a_pile(lab: &mut Lab) {
    lab.change_setting("count", "100");
    run_until_boxes(lab, 90);
    let load = Load::measure(lab, STRETCH);
    at_least(
        "dropping on a pile of 90: panel frames",
        load.panel_rate.round(),
        "per s",
        60.0,
    );
    let sending = load.activity.sending as f64 / load.activity.elapsed as f64;
    cache_misses("dropping on a pile of 90", &load);
    figure("dropping on a pile of 90: wire busy", 100.0 * sending, "%");
}

fn still_pile(lab: &mut Lab) {
    run_until_boxes(lab, 100);
    for _ in 0..20 {
        if lab.moving_bodies().all(|body| body.is_asleep()) {
            break;
        }
        lab.board.run_for(500);
    }
    lab.board.run_for(500);
    let load = Load::measure(lab, STRETCH);
    at_most(
        "a still pile: pixels sent",
        load.pixels_sent.into(),
        "pixels",
        0.0,
    );
}

/// Nothing comes to rest, and most contacts are impacts.
fn bouncing_boxes() {
    let mut lab = Lab::start(&PIMORONI);
    lab.change_setting("restitution", "1");
    lab.change_setting("friction", "0");
    lab.change_setting("count", "50");
    run_until_boxes(&mut lab, 50);
    let load = Load::measure(&mut lab, STRETCH);
    at_least(
        "50 elastic boxes all moving: panel frames",
        load.panel_rate.round(),
        "per s",
        30.0,
    );
    lab.assert_same_picture("bouncing");

    // The page under the menu is dimmed, so opening or closing it changes most pixels.
    let before = lab.board.activity();
    (0..20).for_each(|_| lab.tap(Key::A));
    let spent = lab.board.activity() - before;
    let overlap = spent.sending_while_computing as f64 / spent.awake[0] as f64;
    figure(
        "full frames: computing done while sending",
        100.0 * overlap,
        "%",
    );
}

/// The camera follows the car, so the whole landscape moves.
fn scrolling() {
    let mut lab = Lab::start(&PIMORONI);
    lab.open_scene("car");
    lab.set(Key::Y, true);
    lab.board.run_for(STRETCH);
    let load = Load::measure(&mut lab, STRETCH);
    at_least(
        "driving the car: panel frames",
        load.panel_rate.round(),
        "per s",
        30.0,
    );
}

fn whole_screen_changing() {
    let mut board = Board::new(&Firmware::example("panel_speed"), &PIMORONI);
    board.run_until_line("done");
    let rates = board.terminal().lines().filter_map(|line| {
        let rate = line.strip_suffix(" fps")?.rsplit(' ').next()?;
        rate.parse::<u32>().ok()
    });
    let slowest = rates.min().expect("the example reports rates");
    at_least(
        "every pixel changing: panel frames",
        slowest.into(),
        "per s",
        30.0,
    );
}

fn pile_of_250() {
    let mut lab = Lab::start(&PIMORONI);
    lab.change_setting("size", "0.2");
    lab.change_setting("sleep", "off");
    lab.change_setting("count", "250");
    run_until_boxes(&mut lab, 240);
    let dropping = Load::measure(&mut lab, STRETCH);
    run_until_boxes(&mut lab, 250);
    lab.board.run_for(STRETCH);
    let load = Load::measure(&mut lab, STRETCH);
    lab.assert_same_picture("pile-of-250");

    at_most(
        "250 boxes: cycles per frame",
        millions(load.frame()),
        "M",
        2.5,
    );
    at_most(
        "250 boxes: cycles in the worst frame",
        millions(load.worst_frame),
        "M",
        2.5,
    );
    figure(
        "250 boxes: cycles of physics per frame",
        millions(load.tick),
        "M",
    );
    figure(
        "250 boxes: cycles of drawing per frame",
        millions(load.painting),
        "M",
    );
    cache_misses("250 boxes", &load);
    figure(
        "dropping on a pile of 240: cycles per frame",
        millions(dropping.frame()),
        "M",
    );
    at_least(
        "dropping on a pile of 240: panel frames",
        dropping.panel_rate.round(),
        "per s",
        60.0,
    );
}

/// The board is turned right round, at the rate of the engines' `tilt` scene, so nothing sleeps.
fn turning() {
    const RADIANS_PER_SECOND: f64 = 0.8;
    let mut lab = Lab::start(&WAVESHARE_TOUCH);
    lab.change_setting("count", "120");
    run_until_boxes(&mut lab, 120);
    let start = lab.board.activity().elapsed as f64 / CYCLES_PER_SECOND as f64;
    lab.board.tilt_sensor().feel(move |seconds| {
        let (sin, cos) = (RADIANS_PER_SECOND * (seconds - start)).sin_cos();
        [sin, cos, 0.0]
    });
    let one_turn = 1000.0 * std::f64::consts::TAU / RADIANS_PER_SECOND;
    let load = Load::measure(&mut lab, one_turn as u64);
    lab.assert_same_picture("turning");

    let name = |what| format!("120 boxes while the board turns: {what}");
    at_least(
        &name("panel frames"),
        load.panel_rate.round(),
        "per s",
        60.0,
    );
    figure(&name("cycles per frame"), millions(load.frame()), "M");
    figure(
        &name("cycles in the worst frame"),
        millions(load.worst_frame),
        "M",
    );
    let sending = load.activity.sending as f64 / load.activity.elapsed as f64;
    figure(&name("wire busy"), 100.0 * sending, "%");
    cache_misses("120 boxes while the board turns", &load);
}

fn run_until_boxes(lab: &mut Lab, count: usize) {
    for _ in 0..2 * count {
        if lab.moving_bodies().count() >= count {
            return;
        }
        lab.board.run_for(MILLIS_PER_BOX);
    }
    panic!("{count} boxes did not drop");
}

fn cache_misses(scene: &str, load: &Load) {
    for (part, misses) in [
        ("physics", load.tick_misses),
        ("drawing", load.painting_misses),
    ] {
        figure(
            &format!("{scene}: flash cache misses in {part}"),
            misses as f64,
            "per frame",
        );
    }
}

fn millions(cycles: u64) -> f64 {
    cycles as f64 / 1e6
}

fn figure(name: &str, value: f64, unit: &str) {
    println!("{name},{},{unit},,", hundredths(value));
}

fn at_most(name: &str, value: f64, unit: &str, limit: f64) {
    println!("{name},{},{unit},<=,{limit}", hundredths(value));
}

fn at_least(name: &str, value: f64, unit: &str, limit: f64) {
    println!("{name},{},{unit},>=,{limit}", hundredths(value));
}

fn hundredths(value: f64) -> f64 {
    (100.0 * value).round() / 100.0
}
