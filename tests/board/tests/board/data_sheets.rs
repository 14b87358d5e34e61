//! What the makers' documents ask for, where the emulated board can show it.
//!
//! Two more are checked wherever they apply: every restart needs bit 0 of AUXCTRL, and every miss of
//! the cache needs the flash and its interface to agree on the mode.

use std::collections::BTreeMap;

use tumblebox_board_tests::{
    Board, Firmware, LOOSE_MODULE, Lab, MissCost, PIMORONI, PinSetup, WAVESHARE, WAVESHARE_TOUCH,
    Wiring,
};

/// Each panel's commands and their arguments, in hexadecimal, as its maker's driver sends them.
const TUNINGS: [(&Wiring, &str); 4] = [
    (
        &PIMORONI,
        "B2 0C0C003333, C0 2C, C2 01, C3 12, C4 20, D0 A4A1, C6 0F, B0 00C0, B7 35, BB 1F, \
         E0 D00811080C15393350361314292D, E1 D008100806063944510B16142F31",
    ),
    (
        &WAVESHARE,
        "B2 0C0C003333, B7 35, BB 19, C0 2C, C2 01, C3 12, C4 20, C6 0F, D0 A4A1, \
         E0 D0040D11132B3F544C180D0B1F23, E1 D0040C11132C3F44512F1F1F2023",
    ),
    (
        &WAVESHARE_TOUCH,
        "B2 0B0B003335, B7 11, BB 35, C0 2C, C2 01, C3 0D, C4 20, C6 13, D0 A4A1, D6 A1, \
         E0 F0060B0A0926293341181615292D, E1 F004080807032832403B19182A2E, E4 250000",
    ),
    (&LOOSE_MODULE, ""),
];

#[test]
fn each_panel_has_its_makers_voltages_and_gamma_before_it_is_lit() {
    for (wiring, tuning) in TUNINGS {
        let mut board = Board::new(&Firmware::lab(wiring.name), wiring);
        board.run_until("light", |board| {
            board.pin(wiring.backlight) == PinSetup::Output(true)
        });
        let hex = |bytes: &[u8]| {
            bytes
                .iter()
                .map(|byte| format!("{byte:02X}"))
                .collect::<String>()
        };
        let sent: BTreeMap<String, String> = (board.panel().tuning().iter())
            .map(|(&command, arguments)| (hex(&[command]), hex(arguments)))
            .collect();
        let expected = (tuning
            .split(", ")
            .filter_map(|command| command.split_once(' ')))
        .map(|(command, arguments)| (command.to_owned(), arguments.to_owned()));
        assert_eq!(sent, expected.collect(), "{}", wiring.name);
    }
}

#[test]
fn start_up_halves_the_cost_of_a_cache_miss() {
    let mut board = Board::new(&Firmware::lab(PIMORONI.name), &PIMORONI);
    let cost = |anywhere, following_on| MissCost {
        anywhere,
        following_on,
    };
    assert_eq!(board.miss_cost(), cost(119, 48));
    board.run_until_line("ready");
    assert_eq!(board.miss_cost(), cost(60, 32));
}

#[test]
fn the_flash_is_fast_again_after_a_restart() {
    let mut board = Lab::start(&PIMORONI).board;
    let fast = board.miss_cost();
    board.jump(0, 0x3000_0000);
    board.run_until_line("restarted");
    assert_eq!((board.restarts(), board.miss_cost()), (1, fast));
}

#[test]
fn a_cache_miss_is_charged_as_time() {
    let mut lab = Lab::start(&PIMORONI);
    lab.run_frames(2);
    let least = lab.board.miss_cost().following_on;
    for call in lab.board.calls() {
        assert!(
            call.cache_misses > 0 && call.cycles > least * call.cache_misses,
            "{call:?}"
        );
    }
}

/// The display's outputs that are buttons on another.
fn outputs_under_buttons(ours: &Wiring, theirs: &Wiring) -> Vec<usize> {
    let panel = [
        ours.clock,
        ours.data,
        ours.data_command,
        ours.chip_select,
        ours.backlight,
    ];
    let latch = ours.power.as_ref().map(|power| power.latch);
    let outputs = panel.into_iter().chain(ours.reset).chain(latch);
    outputs
        .filter(|&pin| theirs.buttons.iter().any(|button| button.1 == pin))
        .collect()
}

#[test]
fn a_press_on_the_wrong_display_is_not_fought_and_is_reported() {
    let pairs = [
        (&PIMORONI, &WAVESHARE, 5),
        (&WAVESHARE, &PIMORONI, 2),
        (&WAVESHARE_TOUCH, &PIMORONI, 2),
    ];
    for (ours, theirs, count) in pairs {
        let pins = outputs_under_buttons(ours, theirs);
        assert_eq!(pins.len(), count);
        for pin in pins {
            let mut board = Lab::start(ours).board;
            board.run_for(100);
            board.ground(pin, true);
            // The data line is high only while there are pixels to send.
            if pin == ours.data {
                keep_the_wire_busy_until_floating(&mut board, pin);
            }
            board.run_for(40);
            assert_eq!(
                board.pin(pin),
                PinSetup::Floating,
                "GPIO {pin} of {}",
                ours.name
            );
            let warning = board.run_until_line("# GPIO");
            assert!(warning.starts_with(&format!("# GPIO {pin} is shorted to ground")));
        }
    }
}

/// Opens and closes the menu, which changes most of the picture.
fn keep_the_wire_busy_until_floating(board: &mut Board, pin: usize) {
    for step in 0..100 {
        if board.pin(pin) == PinSetup::Floating {
            return;
        }
        board.set(tumblebox_app::Key::A, step % 2 == 0);
        board.run_for(25);
    }
}

#[test]
fn a_shorted_pin_sets_the_led_blinking_and_is_driven_again_once_it_is_free() {
    let (mut board, pin) = (Lab::start(&PIMORONI).board, PIMORONI.backlight);
    board.ground(pin, true);
    let mut shorted_millis = 0;
    for _ in 0..1500 {
        board.run_for(1);
        shorted_millis += u32::from(board.is_shorted(pin));
    }
    assert!((1..=75).contains(&shorted_millis), "{shorted_millis} ms");
    board.ground(pin, false);
    for lit in [false, true, false] {
        board.run_until("the LED", |board| board.pin(25) == PinSetup::Output(lit));
    }
    board.run_until("light", |board| board.pin(pin) == PinSetup::Output(true));
    assert_eq!(board.terminal().matches("shorted").count(), 1);
}

#[test]
fn a_busy_wire_is_not_taken_for_a_short() {
    let mut board = Board::new(&Firmware::example("panel_speed"), &PIMORONI);
    board.run_until_line("spacing 2:");
    assert!(!board.terminal().contains("shorted"));
}
