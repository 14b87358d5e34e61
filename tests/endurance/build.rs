//! Lays out a bare-metal build for the QEMU machine that runs it.

use std::path::PathBuf;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let (flash, ram) = match env::var("TARGET").as_deref() {
        // mps2-an505, a Cortex-M33.
        Ok("thumbv8m.main-none-eabihf") => (0x1000_0000, 0x3800_0000),
        // mps2-an385, a Cortex-M3.
        Ok("thumbv6m-none-eabi") => (0, 0x2000_0000),
        _ => return,
    };
    let layout = format!(
        "MEMORY {{\n  FLASH : ORIGIN = {flash}, LENGTH = 4M\n  RAM : ORIGIN = {ram}, LENGTH = 2M\n}}\n"
    );
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(folder.join("memory.x"), layout).expect("the build folder is writable");
    println!("cargo::rustc-link-search={}", folder.display());
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
}
