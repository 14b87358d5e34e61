//! Whatever goes wrong, the board says so and starts again.
//!
//! The lab has no way to go wrong on demand, so `examples/fault_drill.rs` does it by the buttons,
//! and the lab is pushed into it as a debugger could.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use tumblebox_app::Key;
use tumblebox_board_tests::{Board, CYCLES_PER_SECOND, Firmware, Lab, PIMORONI, RAM_START};

/// An address at which the chip has no memory.
const NOTHING_THERE: u32 = 0x3000_0000;

fn drill(key: Key) -> Board {
    let mut board = Board::new(&Firmware::example("fault_drill"), &PIMORONI);
    board.run_until_line("ready");
    board.set(key, true);
    board.run_for(12);
    board.set(key, false);
    board
}

/// Checks that the board restarts once, repeats `message` on the UART, shows a notice, and goes on.
fn assert_recovers(board: &mut Board, message: &str) {
    assert_eq!(
        board.run_until_line("restarted"),
        format!("restarted after {message}")
    );
    board.run_until_line("core 1");
    board.run_for(20);
    let notice = board.run_until_shown();
    notice.save(message.split([' ', ':']).next().unwrap());
    // The message is the only white text, and every character has at least this many pixels.
    assert!(notice.points_of(Rgb565::WHITE).count() > 5 * message.len());

    board.run_until_line("ready");
    board.run_for(100);
    assert!(board.run_until_shown() != notice);
    assert_eq!(board.restarts(), 1);
}

#[test]
fn a_panic_names_its_cause_and_place() {
    let mut board = drill(Key::A);
    let message = board.run_until_line("panic");
    assert!(message.starts_with("panic on core 0: button A was pressed (examples/fault_drill.rs:"));
    assert_recovers(&mut board, &message);
}

#[test]
fn a_hard_fault_names_the_instruction() {
    const UNDEFINED_INSTRUCTION: u32 = 0xde00;
    let mut board = drill(Key::B);
    let message = board.run_until_line("hard fault");
    let address = message.strip_prefix("hard fault on core 0 at 0x").unwrap();
    let address = u32::from_str_radix(&address[..8], 16).unwrap();
    assert_eq!(board.read(address) & 0xff00, UNDEFINED_INSTRUCTION);
    assert_recovers(&mut board, &message);
}

#[test]
fn a_hard_fault_on_core_1_in_the_middle_of_a_frame_restarts_the_lab() {
    let mut board = Lab::start(&PIMORONI).board;
    board.run_for(5);
    assert!(
        board.panel().transfers().is_empty(),
        "the first frame has already gone"
    );
    board.jump(1, NOTHING_THERE);
    let message = board.run_until_line("hard fault");
    assert!(
        message.starts_with("hard fault on core 1 at 0x30000000"),
        "{message}"
    );
    assert_recovers(&mut board, &message);
}

#[test]
fn endless_recursion_stops_at_the_stack_limit() {
    let mut board = drill(Key::X);
    let message = board.run_until_line("stack");
    assert_eq!(message, "stack overflow on core 0");
    assert_recovers(&mut board, &message);
}

#[test]
fn neither_core_can_overflow_its_stack_into_the_arena() {
    let firmware = Firmware::lab(PIMORONI.name);
    // The fault handler saves its message, and takes over the UART's backlog.
    let handlers_own: Vec<_> = ["LAST_WORDS", "4uart8RESERVED", "4uart4SENT"]
        .map(|part| firmware.symbols().find(|(name, _)| name.contains(part)))
        .map(|symbol| symbol.unwrap().1)
        .into();
    for core in [0, 1] {
        let mut lab = Lab::start(&PIMORONI);
        lab.tap(Key::X);
        let board = &mut lab.board;
        board.run_until_shown();
        let stack = board.stack(core);
        let mut statics = firmware
            .symbols()
            .filter(|(_, place)| place.start >= RAM_START && !place.is_empty());
        let only_its_own = |(name, place): (&str, std::ops::Range<u32>)| {
            place.end <= stack.start
                || place.start >= stack.end
                || (core == 1 && name.contains("5STACK"))
        };
        assert!(
            statics.all(only_its_own),
            "core {core}'s stack limit lets it reach a static"
        );

        let beneath = stack.start - 1024..stack.start;
        board.run_until_stopped(1 - core);
        let before = board.ram(beneath.clone()).to_vec();
        board.set_stack_pointer(core, stack.start + 8);
        board.jump(core, firmware.address_of("lab_draw"));
        board.run_until("a message", |board| {
            board.terminal().contains("stack overflow")
        });
        let after = board.ram(beneath.clone());
        let mut changed = beneath
            .zip(after.iter().zip(&before))
            .filter(|(_, (now, then))| now != then);
        assert!(changed.all(|(address, _)| handlers_own.iter().any(|own| own.contains(&address))));
        assert_recovers(board, &format!("stack overflow on core {core}"));
    }
}

#[test]
fn the_watchdog_restarts_a_program_that_hangs() {
    let mut board = drill(Key::Y);
    let hung = board.activity().elapsed;
    board.run_until("a restart", |board| board.restarts() == 1);
    let seconds = (board.activity().elapsed - hung) as f64 / CYCLES_PER_SECOND as f64;
    assert!((2.95..3.05).contains(&seconds), "it took {seconds} s");
    assert_recovers(&mut board, "watchdog: the program was stuck for 3 s");
}

#[test]
fn the_watchdog_restarts_the_lab_if_either_core_stops() {
    for core in [0, 1] {
        let mut board = Lab::start(&PIMORONI).board;
        board.run_until_stopped(core);
        assert_recovers(&mut board, "watchdog: the program was stuck for 3 s");
    }
}

#[test]
fn the_watchdog_leaves_a_working_program_alone() {
    let mut board = Board::new(&Firmware::example("fault_drill"), &PIMORONI);
    board.run_for(7000);
    assert_eq!(board.restarts(), 0);
}

#[test]
fn the_lab_keeps_time_as_the_timer_passes_32_bits() {
    let half_a_second_before = (1 << 32) - 500_000;
    let mut lab = Lab::start_after(&PIMORONI, |board| {
        board.give_timer_a_head_start(half_a_second_before)
    });
    assert!(lab.board.activity().elapsed < CYCLES_PER_SECOND / 2);
    let before = lab.ticks().count();
    lab.board.run_for(500);
    assert!((29..=31).contains(&(lab.ticks().count() - before)));
}
