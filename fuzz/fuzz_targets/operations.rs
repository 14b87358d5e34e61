//! Any bytes are a sequence of public operations that the engine must get right.
#![no_main]

#[path = "../../core/tests/engine/operations/mod.rs"]
mod operations;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| operations::play(bytes));
