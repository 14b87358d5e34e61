//! Prints `tumblebox.h`.

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(library.join("cbindgen.toml"))?)
        .with_src(library.join("src/lib.rs"))
        .generate()?
        .write(&mut header);

    // Rust shares the world so that a callback cannot alias it, but C should see that it changes.
    let header = String::from_utf8(header)?.replace("const tbWorld *", "tbWorld *");
    print!("{}", tidy(&header.replace("@VERSION@", tumblebox::VERSION)));
    Ok(())
}

/// Puts each comment of one line on one line, where cbindgen takes three.
fn tidy(header: &str) -> String {
    let lines: Vec<_> = header.lines().collect();
    let (mut rest, mut tidied) = (&lines[..], String::new());
    loop {
        rest = match rest {
            [open, text, close, rest @ ..] if open.trim() == "/**" && close.trim() == "*/" => {
                tidied += &format!("{open}{} */\n", text.trim().trim_start_matches('*'));
                rest
            }
            [line, rest @ ..] => {
                tidied += &format!("{line}\n");
                rest
            }
            [] => return tidied,
        };
    }
}
