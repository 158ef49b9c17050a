//! The levels that a player can set the engine to.

/// How well the engine plays, from 1 to 4.
#[derive(Clone, Copy, serde::Deserialize)]
#[serde(try_from = "u8")]
pub struct Strength {
    /// How often it looks for the best move. Otherwise it moves at random.
    care: f64,
}

impl Strength {
    pub fn takes_care(self) -> bool {
        fastrand::f64() < self.care
    }
}

impl Default for Strength {
    fn default() -> Self {
        Self { care: 1.0 }
    }
}

impl TryFrom<u8> for Strength {
    type Error = &'static str;

    fn try_from(level: u8) -> Result<Self, Self::Error> {
        let care = [0.0, 0.5, 0.85, 1.0].get(usize::from(level).wrapping_sub(1));
        care.map(|&care| Self { care }).ok_or("a strength is 1, 2, 3 or 4")
    }
}
