//! Lines pull a picture together as it relaxes. This spreads it over the board again.

use crate::geometry::Point;
use crate::picture::{Picture, SIDE};

/// The most that a picture grows after one move, and the most that it grows one way more than the other.
const MOST_GROWTH: f64 = 1.3;
const MOST_STRETCH: f64 = 1.08;
/// The width at which a picture is roomy enough, in reaches for the square root of its spots.
const AMPLE: f64 = 2.4;

impl Picture {
    /// Centres the picture and enlarges it. Scaling each axis keeps straight lines straight, so nothing can cross.
    pub(crate) fn spread(&mut self) {
        let Some([least, most]) = self.bounds() else { return };
        let is_open = |region: usize| self.diagram.has_move(region) && self.is_outermost(region);
        let margin = self.reach().max(60.0) * if (0..self.diagram.region_count()).any(is_open) { 1.25 } else { 0.7 };
        let wanted = (SIDE - 2.0 * margin).min(AMPLE * self.reach() * (self.spots.len() as f64).sqrt());
        let size = most - least;
        let [across, up] = [size.x, size.y].map(|extent| (wanted / extent).clamp(1.0, MOST_GROWTH));
        let (across, up) = (across.min(up * MOST_STRETCH), up.min(across * MOST_STRETCH));
        let middle = least.towards(most, 0.5);
        for point in self.points_mut() {
            let offset = *point - middle;
            *point = Point::new(SIDE / 2.0 + offset.x * across, SIDE / 2.0 + offset.y * up);
        }
    }
}
