//! From power-up to the first frame, and the test screen.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use tumblebox_app::{Key, Keys};
use tumblebox_board_tests::{
    Board, Firmware, LOOSE_MODULE, Lab, PIMORONI, PinSetup, WAVESHARE, WAVESHARE_TOUCH, repository,
};

const UART_PIN: usize = 0;
const LED_PIN: usize = 25;

#[test]
fn each_pin_gets_its_job_and_no_other_is_touched() {
    for wiring in [&PIMORONI, &WAVESHARE, &WAVESHARE_TOUCH, &LOOSE_MODULE] {
        let mut lab = Lab::start(wiring);
        lab.assert_same_picture(&format!("first-frame-{}", wiring.name));

        let (sensors, power) = (wiring.sensors.as_ref(), wiring.power.as_ref());
        let high = [
            Some(wiring.chip_select),
            Some(wiring.data_command),
            Some(wiring.backlight),
            wiring.reset,
            wiring.led,
            sensors.and_then(|wires| wires.touch_reset),
            power.map(|wires| wires.latch),
        ];
        for pin in 0..30 {
            let job = match pin {
                UART_PIN => PinSetup::Uart,
                _ if pin == wiring.clock || pin == wiring.data => PinSetup::Spi,
                _ if high.contains(&Some(pin)) => PinSetup::Output(true),
                _ if wiring.buttons.iter().any(|button| button.1 == pin) => PinSetup::PulledUp,
                _ if power.is_some_and(|wires| wires.key == pin) => PinSetup::PulledUp,
                _ if wiring.rgb_led.contains(&pin) => PinSetup::PulledUp,
                _ if sensors.is_some_and(|wires| [wires.data, wires.clock].contains(&pin)) => {
                    PinSetup::I2c
                }
                _ => PinSetup::Unused,
            };
            assert_eq!(lab.board.pin(pin), job, "GPIO {pin} of {}", wiring.name);
        }
    }
}

#[test]
fn the_clocks_run_at_their_rated_speeds() {
    // The emulated timer and watchdog take the microsecond tick for granted.
    const TICK_GENERATORS: [u32; 2] = [0x4010_8018, 0x4010_8030];
    const CRYSTAL_MHZ: u32 = 12;

    for (wiring, spi_hz) in [
        (&PIMORONI, 62_500_000),
        (&WAVESHARE, 62_500_000),
        (&WAVESHARE_TOUCH, 62_500_000),
        (&LOOSE_MODULE, 31_250_000),
    ] {
        let mut board = Lab::start(wiring).board;
        assert_eq!((board.system_hz(), board.spi_hz()), (150_000_000, spi_hz));
        assert!(
            board.baud().abs_diff(115_200) < 115,
            "{} baud",
            board.baud()
        );
        for generator in TICK_GENERATORS {
            assert_eq!(
                (board.read(generator) & 1, board.read(generator + 4)),
                (1, CRYSTAL_MHZ)
            );
        }
    }
}

#[test]
fn each_stage_leaves_a_line_on_the_uart() {
    let mut lab = Lab::start(&WAVESHARE);
    lab.board.run_until_line("time,");
    // The CSV follows, after an empty line.
    let lines: Vec<_> = (lab.board.terminal().lines())
        .take_while(|line| !line.is_empty())
        .collect();
    let expected = [
        concat!(
            "tumblebox-pico2 ",
            env!("CARGO_PKG_VERSION"),
            " on Waveshare Pico-LCD-1.3"
        ),
        "clocks: cores 150000000 Hz, peripherals 125000000 Hz, flash 75000000 Hz",
        "buttons: [A, B, X, Y, Up, Down, Left, Right, Press]",
        "link: SPI1 at 62500000 Hz",
        "panel: ST7789, 240 x 240",
        "core 1: waiting for frames",
        "ready",
        "lab: arena of 333824 bytes",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn the_manual_shows_what_the_touch_board_says_as_it_starts() {
    let mut board = Board::new(&Firmware::lab(WAVESHARE_TOUCH.name), &WAVESHARE_TOUCH);
    board.run_until_line("lab:");
    let manual = std::fs::read_to_string(repository().join("docs/hardware.md")).unwrap();
    let said = board.terminal().replace('\r', "");
    assert!(manual.replace('\r', "").contains(&said), "{said}");
}

#[test]
fn the_backlight_stays_off_until_a_whole_frame_has_replaced_the_noise() {
    let mut board = Board::new(&Firmware::lab(PIMORONI.name), &PIMORONI);
    board.run_until("light", |board| {
        board.pin(PIMORONI.backlight) == PinSetup::Output(true)
    });
    assert_eq!(board.panel().transfers()[0].pixels, 320 * 240);
}

#[test]
fn a_button_held_at_power_up_opens_the_test_screen() {
    for wiring in [&PIMORONI, &WAVESHARE, &LOOSE_MODULE] {
        let mut lab = Lab::start_after(wiring, |board| {
            board.set(Key::B, true);
            board.run_until_line("down: [B]");
            board.set(Key::B, false);
            board.run_until_line("down: []");
            check_colors_and_edges(board, wiring.name);
            for &(key, _) in wiring.buttons {
                check_lamp(board, key);
            }
            board.set(Key::X, true);
            board.run_until_line("ready");
        });
        lab.assert_same_picture(&format!("after-test-screen-{}", wiring.name));
        assert!(
            lab.inputs().iter().all(|&keys| keys == Keys::NONE),
            "the lab saw the held button"
        );
    }
}

#[test]
fn the_led_blinks_while_the_test_screen_is_up() {
    let mut board = Board::new(&Firmware::lab(PIMORONI.name), &PIMORONI);
    board.set(Key::A, true);
    board.run_until_line("test screen");
    for lit in [false, true, false] {
        board.run_until("the LED", |board| {
            board.pin(LED_PIN) == PinSetup::Output(lit)
        });
    }
}

fn check_colors_and_edges(board: &mut Board, name: &str) {
    board.run_for(20);
    let picture = board.run_until_shown();
    picture.save(&format!("test-screen-{name}"));
    let left_edge = |color| picture.points_of(color).map(|point| point.x).min().unwrap();
    assert!(
        [Rgb565::RED, Rgb565::GREEN, Rgb565::BLUE]
            .map(left_edge)
            .is_sorted()
    );
    assert_eq!(
        [picture.pixels[0], *picture.pixels.last().unwrap()],
        [Rgb565::YELLOW; 2]
    );
}

/// A press is named on the UART, and lights a lamp that goes out again.
fn check_lamp(board: &mut Board, key: Key) {
    let [lit, unlit] = [true, false].map(|down| {
        board.set(key, down);
        let named = if down {
            format!("{key:?}")
        } else {
            String::new()
        };
        assert_eq!(board.run_until_line("down:"), format!("down: [{named}]"));
        board.run_for(20);
        board.run_until_shown().points_of(Rgb565::YELLOW).count()
    });
    assert!(lit > unlit + 100, "{key:?} lit no lamp");
}
