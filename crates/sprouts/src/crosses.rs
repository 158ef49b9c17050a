//! Brussels Sprouts as a diagram, so that it can be drawn.
//!
//! A cross is a dead spot with a short line to the tip of each arm, and the tip of a free arm is a spot with one life.

use crate::diagram::{Corner, Diagram, Exit};
use crate::position::Position;

impl Diagram {
    /// The start of Brussels Sprouts. Each centre is followed by its four tips, clockwise.
    pub fn of_crosses(crosses: u8) -> Self {
        let mut diagram = Self::of(&Position::default());
        let (mut walks, mut exits) = (Vec::new(), Vec::new());
        for _ in 0..crosses {
            let centre = diagram.add_spot(0);
            walks.push((0..4).flat_map(|_| [centre, diagram.add_spot(1)]).collect());
            exits.push((2 * diagram.curves..2 * diagram.curves + 8).collect());
            diagram.curves += 4;
        }
        Self { regions: vec![walks], exits: vec![exits], has_crosses: true, ..diagram }
    }

    /// Whether it is a game of Brussels Sprouts.
    pub fn has_crosses(&self) -> bool {
        self.has_crosses
    }

    /// Makes a cross of the newest spot, with an arm to the left of its line and then one to the right.
    pub(crate) fn add_bar(&mut self) {
        let centre = self.spots();
        self.lives[usize::from(centre)] = 0;
        for exit in [2 * self.curves - 2, 2 * self.curves - 3] {
            let (region, Corner { boundary, place }) = self.corner_before(exit).expect("the line was just drawn");
            let tip = self.add_spot(1);
            self.regions[region][boundary].splice(place..place, [centre, tip]);
            self.exits[region][boundary].splice(place..place, [2 * self.curves, 2 * self.curves + 1]);
            self.curves += 1;
        }
    }

    fn corner_before(&self, exit: Exit) -> Option<(usize, Corner)> {
        let mut all = self.all_corners().map(|(region, corner, _)| (region, corner));
        all.find(|&(region, corner)| self.exit(region, corner) == Some(exit))
    }

    /// For each region, how many free arms each of its boundaries has.
    pub fn free_arms(&self) -> Vec<Vec<usize>> {
        let count = |walk: &Vec<_>| walk.iter().filter(|&&spot| self.is_live(spot)).count();
        self.regions.iter().map(|walks| walks.iter().map(count).collect()).collect()
    }
}
