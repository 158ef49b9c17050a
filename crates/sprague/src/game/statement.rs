//! The rules of a position's game, and its moves, in words.

use sprague_core::Convention;

use super::{Entry, Move, Position};

impl Position {
    /// What a move may do, in a sentence or two that have the game's own amounts.
    ///
    /// ```
    /// let position: sprague::Position = "subtraction:1,3,4 10".parse()?;
    /// assert_eq!(position.move_rule(), "Take 1, 3 or 4 from one heap.");
    /// # Ok::<(), sprague::ParseError>(())
    /// ```
    pub fn move_rule(&self) -> String {
        let listed = || self.entry().map_or("Make a move in one of the parts.", |entry| entry.rules).to_owned();
        self.state().move_rule().unwrap_or_else(listed)
    }

    /// Who wins at the end, in a sentence without its full stop.
    pub fn ending(&self, convention: Convention) -> &'static str {
        self.state().ending(convention)
    }

    /// One of its moves in plain words. For most games that is the move's description.
    ///
    /// ```
    /// let position: sprague::Position = "sprouts 3".parse()?;
    /// assert_eq!(position.say(&position.read_move("1(4)1[2]")?), "a loop from spot 1 around spot 2");
    /// # Ok::<(), sprague::ParseError>(())
    /// ```
    pub fn say(&self, made: &Move) -> String {
        self.state().say(made).unwrap_or_else(|| made.description.clone())
    }

    /// What its game is called in a heading.
    pub(crate) fn title(&self) -> String {
        self.entry().map_or_else(|| self.game(), |entry| entry.title.to_owned())
    }

    fn entry(&self) -> Option<&'static Entry> {
        let game = self.game();
        crate::catalogue().iter().find(|entry| game.split(':').next() == Some(entry.name))
    }
}
