//! Programs for the board: building them, and reading their ELF files.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use elf::ElfBytes;
use elf::endian::LittleEndian;

/// Where cargo puts programs for the board, from the root of the repository.
const BUILT: &str = "target/thumbv8m.main-none-eabihf/release";

/// The plain lab for each board that it has been built for.
static LABS: Mutex<BTreeMap<String, (Firmware, PathBuf)>> = Mutex::new(BTreeMap::new());

/// A program, as the board's flash holds it.
#[derive(Clone)]
pub struct Firmware {
    /// The contents of flash.
    pub image: Vec<u8>,
    symbols: BTreeMap<String, Range<u32>>,
}

impl Firmware {
    /// The lab for `board`: the very ELF file that `scripts/firmware` makes its UF2 from.
    pub fn lab(board: &str) -> Self {
        Self::lab_and_uf2(board).0
    }

    /// The same, and the path that the script prints last. It runs once for each board.
    pub fn lab_and_uf2(board: &str) -> (Self, PathBuf) {
        let mut labs = LABS.lock().expect("the firmware builds");
        let build = || Self::by_script(board, &mut script(board));
        labs.entry(board.to_owned()).or_insert_with(build).clone()
    }

    /// The lab with an experiment built in. `file` is as a user in `folder` would type it.
    pub fn lab_with_experiment(board: &str, folder: &Path, file: &str) -> (Self, PathBuf) {
        // It overwrites the plain lab's ELF file, so the two cannot be built at once.
        let _labs = LABS.lock().expect("the firmware builds");
        Self::by_script(
            board,
            script(board)
                .args(["--experiment", file])
                .current_dir(folder),
        )
    }

    fn by_script(board: &str, script: &mut Command) -> (Self, PathBuf) {
        let output = run(script);
        let uf2 = output.lines().last().expect("the script prints a path");
        (
            Self::read(&repository().join(BUILT).join(board)),
            uf2.into(),
        )
    }

    /// Builds one of the board library's examples.
    pub fn example(name: &str) -> Self {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([
            "build",
            "--release",
            "--no-default-features",
            "--example",
            name,
        ]);
        cargo.env("CARGO_TARGET_DIR", repository().join("target"));
        run(cargo.current_dir(repository().join("firmware/pico2")));
        Self::read(&repository().join(BUILT).join("examples").join(name))
    }

    /// Reads an ELF file.
    pub fn read(path: &Path) -> Self {
        let bytes = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let image = tumblebox_uf2::flash_image(&bytes).expect("a program for the board");
        let file = ElfBytes::<LittleEndian>::minimal_parse(&bytes).expect("an ELF file");
        let (table, names) = file.symbol_table().ok().flatten().expect("a symbol table");
        let symbols = table.iter().filter_map(|symbol| {
            let name = names.get(symbol.st_name as usize).ok()?;
            // The lowest bit of a function's address only marks it as Thumb code.
            let start =
                symbol.st_value as u32 & !u32::from(symbol.st_symtype() == elf::abi::STT_FUNC);
            Some((
                name.to_owned(),
                start..start.wrapping_add(symbol.st_size as u32),
            ))
        });
        Self {
            image,
            symbols: symbols.collect(),
        }
    }

    /// The address of the symbol with exactly this name.
    pub fn address_of(&self, name: &str) -> u32 {
        self.symbols
            .get(name)
            .unwrap_or_else(|| panic!("no symbol {name}"))
            .start
    }

    /// Every symbol's mangled name and addresses.
    pub fn symbols(&self) -> impl Iterator<Item = (&str, Range<u32>)> {
        self.symbols
            .iter()
            .map(|(name, addresses)| (name.as_str(), addresses.clone()))
    }
}

fn script(board: &str) -> Command {
    let mut script = Command::new(repository().join("scripts/firmware"));
    script.arg(board);
    script
}

/// The root of the checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("this is tests/board")
}

/// Runs a command that must succeed, and returns its standard output.
pub fn run(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(
        output.status.success(),
        "{command:?}:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).into_owned()
}
