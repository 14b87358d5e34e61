//! Links with the board's memory layout when the build is for the board.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "none") {
        println!("cargo::rustc-link-arg=-Tlink.x");
        println!("cargo::rustc-link-arg=--nmagic");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
