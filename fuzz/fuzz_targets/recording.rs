//! Any bytes give a recording that survives being written and read again, or a readable error.
//!
//! `tests/recordings/` makes a good first corpus.
#![no_main]

use tumblebox_sim::Recording;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Recording::read(bytes) {
        Ok(recording) => {
            let text = recording.to_string();
            let reopened = Recording::read(text.as_bytes()).expect("what is written opens");
            assert_eq!(reopened.to_string(), text);
            assert_eq!(
                reopened.input_at(recording.ticks()),
                recording.input_at(recording.ticks())
            );
        }
        Err(error) => {
            let message = error.to_string();
            assert!(
                message.len() < 2000 && !message.contains(char::is_control),
                "{message:?}"
            );
            assert!(
                error
                    .line()
                    .is_none_or(|line| (1..=bytes.len()).contains(&line))
            );
        }
    }
});
