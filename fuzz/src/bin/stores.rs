//! The file of a store. Unless it starts with a header of its own, its lines are given true checksums.
#![no_main]

use sprague::store::{self, Intake, Trust};

fn with_checksums(bytes: &[u8]) -> Vec<u8> {
    let (mut file, mut sum) = (b"sprague-store 1\n".to_vec(), crc32fast::Hasher::new());
    for line in bytes.split(|&byte| byte == b'\n') {
        sum.update(line);
        file.extend([format!("{:08x} ", sum.clone().finalize()).as_bytes(), line, b"\n"].concat());
    }
    file
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (folder, budget) = (tempfile::tempdir().unwrap(), sprague_fuzz::budget());
    let file = if bytes.starts_with(b"s") { bytes.into() } else { with_checksums(bytes) };
    std::fs::write(folder.path().join("results.log"), file).unwrap();
    let _ = store::export(folder.path(), Trust::All, &budget, std::io::sink());
    let _ = Intake::new(folder.path(), &budget);
});
