//! The code of a take-and-break game.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| sprague_fuzz::use_game(&format!("octal:{text}")));
