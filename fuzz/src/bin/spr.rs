//! A database of GLOP or SPOTS. What is taken from it must make a sound store.
#![no_main]

use sprague::store::{self, Intake, Trust};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (folder, budget) = (tempfile::tempdir().unwrap(), sprague_fuzz::budget());
    let mut intake = Intake::new(folder.path(), &budget).unwrap();
    if text.lines().try_for_each(|line| intake.import_line(line)).is_ok() {
        let added = intake.finish().unwrap().normal;
        assert_eq!(store::export(folder.path(), Trust::All, &budget, std::io::sink()), Ok(added));
    }
});
