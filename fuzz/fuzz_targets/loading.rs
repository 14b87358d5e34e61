//! Any bytes are changes to a saved world, which the engine must refuse or run.
#![no_main]

#[path = "../../core/tests/engine/games/forgery.rs"]
mod forgery;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| forgery::forge(bytes));
