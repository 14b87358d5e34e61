//! What is in the files that go onto the board. The emulator checks none of it.

use std::fs;
use std::process::Command;

use tumblebox_app::ARENA_BYTES;
use tumblebox_board_tests::{
    Firmware, PIMORONI, RAM_START, WAVESHARE, WAVESHARE_TOUCH, repository,
};

const FLASH_START: u32 = 0x1000_0000;
const RAM_END: u32 = RAM_START + 520 * 1024;

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u32::from_le_bytes)
        .collect()
}

#[test]
fn the_uf2_is_the_elf_in_blocks_for_an_rp2350() {
    for board in [PIMORONI.name, WAVESHARE.name, WAVESHARE_TOUCH.name] {
        let (Firmware { image, .. }, uf2) = Firmware::lab_and_uf2(board);
        let file = fs::read(uf2).unwrap();
        let (blocks, remainder) = file.as_chunks::<512>();
        assert!(remainder.is_empty());
        let (for_erratum_e10, blocks) = blocks.split_first().unwrap();
        check_absolute_block(for_erratum_e10);

        let mut flash = Vec::new();
        for (number, block) in (0..).zip(blocks) {
            let (has_family, secure_arm_rp2350) = (0x2000, 0xe48b_ff59);
            let (address, count) = (FLASH_START + 256 * number, blocks.len() as u32);
            assert_eq!(&block[..8], b"UF2\n\x57\x51\x5d\x9e");
            assert_eq!(
                words(&block[8..32]),
                [has_family, address, 256, number, count, secure_arm_rp2350]
            );
            assert_eq!(words(&block[508..]), [0x0ab1_6f30]);
            flash.extend_from_slice(&block[32..][..256]);
        }
        assert!(flash.starts_with(&image) && flash.len() - image.len() < 256);
    }
}

/// Word for word what picotool writes.
fn check_absolute_block(block: &[u8; 512]) {
    let header = [
        0x0a32_4655,
        0x9e5d_5157,
        0xa000,
        0x10ff_ff00,
        256,
        0,
        2,
        0xe48b_ff57,
    ];
    let (payload, ignore_me) = ([0xefef_efef; 64], [0x9957_e304]);
    let expected = [&header[..], &payload, &ignore_me, &[0; 54], &[0x0ab1_6f30]];
    assert_eq!(words(block), expected.concat());
}

#[test]
fn the_boot_rom_finds_its_block_and_a_vector_table() {
    let firmware = Firmware::lab(PIMORONI.name);
    let first_4_kb = words(&firmware.image[..4096]);

    let (start, end) = (0xffff_ded3, 0xab12_3579);
    let (secure_arm_program_for_rp2350, last_of_one_word, loops_to_itself) =
        (0x1021_0142, 0x01ff, 0);
    let block = [
        start,
        secure_arm_program_for_rp2350,
        last_of_one_word,
        loops_to_itself,
        end,
    ];
    let found = first_4_kb
        .iter()
        .position(|&word| word == start)
        .expect("a boot block");
    assert_eq!(first_4_kb[found..][..block.len()], block);

    assert_eq!(first_4_kb[..2], [RAM_END, firmware.address_of("Reset") | 1]);
}

#[test]
fn most_of_the_ram_is_the_arena_and_there_is_no_allocator() {
    let firmware = Firmware::lab(PIMORONI.name);
    let (_, arena) = firmware
        .symbols()
        .find(|(name, _)| name.contains("5ARENA"))
        .unwrap();
    assert!(arena.len() >= ARENA_BYTES && 2 * ARENA_BYTES as u32 > RAM_END - RAM_START);
    assert!(
        !firmware
            .symbols()
            .any(|(name, _)| name.contains("rust_alloc") || name.contains("malloc"))
    );
}

#[test]
fn core_1_runs_its_loop_from_ram() {
    let firmware = Firmware::lab(PIMORONI.name);
    let in_ram = |(name, code): (&str, std::ops::Range<u32>)| {
        name.contains("6Sender3run") && code.start >= RAM_START
    };
    assert!(firmware.symbols().any(in_ram));
}

/// The linker says nothing of a pattern that matches nothing, as after a module has been renamed.
#[test]
fn the_touch_board_runs_each_of_the_engines_listed_modules_from_ram() {
    let firmware = Firmware::lab(WAVESHARE_TOUCH.name);
    let script = fs::read_to_string(repository().join("firmware/pico2/engine_in_ram.x")).unwrap();
    let modules: Vec<&str> = (script.lines())
        .filter_map(|line| line.trim().strip_prefix("*(.text.*")?.strip_suffix("*)"))
        .collect();
    assert!(!modules.is_empty());
    for module in modules {
        let mut code = firmware
            .symbols()
            .filter(|(name, _)| name.contains(module) && !name.contains("Thunk"));
        assert!(code.any(|(_, place)| place.start >= RAM_START), "{module}");
    }
}

#[test]
fn an_unknown_board_is_refused_with_the_known_ones() {
    let output = Command::new(repository().join("scripts/firmware"))
        .arg("pimorony")
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(
        ["pimorony", "pimoroni", "waveshare"]
            .iter()
            .all(|name| message.contains(name)),
        "{message}"
    );
}

#[test]
fn a_mistaken_command_line_is_refused_with_its_cause() {
    let mistakes: [(&[&str], &str); 5] = [
        (&["--experiment"], "needs a file"),
        (
            &["waveshare", "--experiment", "nowhere.toml"],
            "no experiment file called 'nowhere.toml'",
        ),
        (
            &["--experiment=Cargo.toml", "--experiment=Cargo.toml"],
            "only one experiment",
        ),
        (&["--experimental"], "no option called '--experimental'"),
        (&["pimoroni", "waveshare"], "one board at a time"),
    ];
    for (arguments, cause) in mistakes {
        let mut script = Command::new(repository().join("scripts/firmware"));
        let output = script.args(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn only_a_program_for_the_board_becomes_a_uf2() {
    let refusal = |bytes: &[u8]| tumblebox_uf2::flash_image(bytes).unwrap_err().to_string();
    assert!(refusal(b"UF2\n").starts_with("not an ELF file"));
    assert!(refusal(&fs::read(std::env::current_exe().unwrap()).unwrap()).starts_with("not an"));
}

#[test]
fn the_manual_shows_the_port_that_these_tests_run() {
    let read = |path| fs::read_to_string(repository().join(path)).unwrap();
    let port = read("firmware/pico2/src/bin/loose_module.rs");
    assert!(read("docs/hardware.md").contains(&format!("```rust\n{port}```")));
}
