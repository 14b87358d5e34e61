//! Tells the linker where the memory layout is, for this package and for any that depends on it.

fn main() {
    let package = std::env::var("CARGO_MANIFEST_DIR").expect("cargo sets CARGO_MANIFEST_DIR");
    println!("cargo::rustc-link-search={package}");
    // It must come before link.x, which claims all the code that is left.
    println!("cargo::rustc-link-arg-bin=waveshare_touch=-Tengine_in_ram.x");
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg=--nmagic");
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rerun-if-changed=engine_in_ram.x");
}
