//! Finds out whether SDL2 can be linked, and sets `cfg(window)` if so.
//!
//! Without SDL2 the simulator still builds and runs headless. Asked for a window, it then says what
//! to install, which is more use than the linker's complaint.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(window)");
    println!("cargo::rerun-if-changed=build.rs");
    if !cfg!(feature = "window") {
        return;
    }
    let scratch = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    if cfg!(feature = "bundled-sdl2") || sdl2_links(&scratch) {
        println!("cargo::rustc-cfg=window");
    } else {
        // Watching a file that never exists makes every build look again, so that installing SDL2
        // is all it takes.
        let absent = scratch.join("absent");
        println!("cargo::rerun-if-changed={}", absent.display());
    }
}

/// Links an empty program against SDL2, the way the simulator itself will be linked.
fn sdl2_links(scratch: &Path) -> bool {
    let source = scratch.join("probe.rs");
    fs::write(&source, "fn main() {}").expect("OUT_DIR is writable");
    let from_cargo = |name| env::var(name).unwrap_or_default();

    let mut rustc = Command::new(from_cargo("RUSTC"));
    rustc.arg(source).arg("--out-dir").arg(scratch);
    rustc.args(["-l", "SDL2", "--target", &from_cargo("TARGET")]);
    rustc.args(from_cargo("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        rustc.arg(format!("-Clinker={linker}"));
    }
    for folder in sdl2_folders() {
        println!("cargo::rustc-link-search=native={}", folder.display());
        rustc.arg("-L").arg(folder);
    }
    rustc.output().is_ok_and(|output| output.status.success())
}

/// Where pkg-config says SDL2 is. Homebrew, for one, puts it where the linker does not look.
fn sdl2_folders() -> Vec<PathBuf> {
    pkg_config::Config::new()
        .cargo_metadata(false)
        .print_system_libs(false)
        .probe("sdl2")
        .map(|library| library.link_paths)
        .unwrap_or_default()
}
