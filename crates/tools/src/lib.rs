//! What the programs for developers share.

pub mod sets;
pub mod work;

use sprague_core::Convention;

/// The convention that an argument names.
///
/// # Errors
///
/// If it names none.
pub fn read_convention(name: &str) -> Result<Convention, String> {
    match name {
        "normal" => Ok(Convention::Normal),
        "misere" => Ok(Convention::Misere),
        _ => Err(format!("`{name}` is neither `normal` nor `misere`")),
    }
}
