//! Has Cargo rebuild the crate when a file is added to the page.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
