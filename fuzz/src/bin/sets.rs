//! The set of a subtraction game, or of Even Wins.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    sprague_fuzz::use_game(&format!("subtraction:{text}"));
    sprague_fuzz::use_game(&format!("even-wins:{text}"));
});
