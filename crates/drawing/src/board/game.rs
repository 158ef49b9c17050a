//! A game on the board: its picture and its moves so far.

use fastrand::Rng;
use sprague::play::Choice;
use sprague::{Convention, Position};
use sprague_sprouts::{Diagram, Spot};

use super::error::BoardError;
use super::kind::Kind;
use super::outcome::{Outcome, Players};
use super::record::header;
use super::turn::Turn;
use crate::{Aim, Picture, Point, Shape, Step, StrokeRefusal, random_line};

/// How many lives of its spot a loop takes.
const LOOP_LIVES: u8 = 2;
/// How many lines meet at the centre of a cross.
const CROSS_ARMS: usize = 4;

/// A game on the board.
#[derive(Clone, Debug)]
pub struct Game {
    kind: Kind,
    /// How many spots or crosses the game started with.
    start: u8,
    picture: Picture,
    history: Vec<Turn>,
}

/// Where a land lies on the board.
#[derive(Clone, Debug)]
pub struct LandArea {
    /// The land as a position of its own, with the name of its game.
    pub position: String,
    /// The regions of the diagram that it is made of.
    pub regions: Vec<usize>,
    /// The point in it that has the most room for a label, if one was found.
    pub label: Option<Point>,
}

impl Game {
    /// A game that starts with this many spots or crosses.
    ///
    /// # Errors
    ///
    /// Fails unless `start` is from 1 to [`Kind::max_start`].
    pub fn new(kind: Kind, start: u8) -> Result<Self, BoardError> {
        if !(1..=kind.max_start()).contains(&start) {
            return Err(BoardError::StartSize(kind));
        }
        Ok(Self { kind, start, picture: kind.first_picture(start)?, history: Vec::new() })
    }

    /// A game whose steps have been drawn before, as `shape`. The shape may include later moves.
    ///
    /// # Errors
    ///
    /// Fails if `start` is out of range, a step is illegal, or the shape is not a true drawing of the steps.
    pub fn with_shape(kind: Kind, start: u8, steps: &[String], shape: &Shape) -> Result<Self, BoardError> {
        let mut game = Self::new(kind, start)?;
        let mut diagram = game.diagram().clone();
        for text in steps {
            let step = game.read_step_in(text, &diagram)?;
            game.history.push(Turn::new(kind, &diagram, &step));
            diagram = diagram.after(&step.line);
        }
        game.picture = Picture::with_shape(diagram, shape)?;
        Ok(game)
    }

    /// The picture after the moves so far.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The diagram after the moves so far.
    pub fn diagram(&self) -> &Diagram {
        self.picture.diagram()
    }

    /// The position after the moves so far, for a solver.
    pub fn position(&self) -> Position {
        self.kind.position(self.diagram())
    }

    /// The moves so far.
    pub fn history(&self) -> &[Turn] {
        &self.history
    }

    /// Whether a line can start and end at this spot.
    pub fn can_loop(&self, spot: Spot) -> bool {
        self.diagram().lives(spot) >= LOOP_LIVES
    }

    /// Whether this spot is the centre of a cross.
    pub fn is_centre(&self, spot: Spot) -> bool {
        let corners = self.diagram().all_corners().filter(|&(_, _, owner)| owner == spot);
        corners.count() == CROSS_ARMS
    }

    /// Whether no line can be drawn any more.
    pub fn is_over(&self) -> bool {
        let diagram = self.diagram();
        (0..diagram.region_count()).all(|region| !diagram.has_move(region))
    }

    /// Who has won and who has lost, once the game is over.
    pub fn outcome(&self, convention: Convention, players: Players) -> Option<Outcome> {
        if !self.is_over() {
            return None;
        }
        Some(Outcome::after(self.history.len(), convention, players))
    }

    /// The game so far in the players' notation, if it has one.
    pub fn record(&self, convention: Convention) -> Option<String> {
        if !self.kind.has_records() {
            return None;
        }
        let mut record = header(self.start, convention);
        for turn in &self.history {
            record.push(' ');
            record.push_str(&turn.written);
        }
        Some(record)
    }

    /// The parts of the board that play on their own.
    pub fn lands(&self) -> Vec<LandArea> {
        let mut lands = Vec::new();
        for (regions, land) in self.diagram().lands() {
            let clearings = regions.iter().filter_map(|&region| self.picture.largest_clearing(region));
            let largest = clearings.max_by(|a, b| a.radius.total_cmp(&b.radius));
            let label = largest.map(|clearing| clearing.centre);
            lands.push(LandArea { position: format!("sprouts {land}"), regions, label });
        }
        lands
    }

    /// Reads a text as the next step.
    ///
    /// # Errors
    ///
    /// Fails if the text is no step of the present position.
    pub fn read_step(&self, text: &str) -> Result<Step, BoardError> {
        self.read_step_in(text, self.diagram())
    }

    fn read_step_in(&self, text: &str, diagram: &Diagram) -> Result<Step, BoardError> {
        let number = self.history.len() + 1;
        Step::parse(text, diagram).map_err(|cause| BoardError::IllegalStep { number, cause })
    }

    /// The step that makes the engine's choice for the present position, or without a choice a random step.
    ///
    /// # Errors
    ///
    /// Fails if the game is over, or if the choice is for another position.
    pub fn step_for(&self, choice: Option<&Choice>, rng: &mut Rng) -> Result<Step, BoardError> {
        let line = match choice {
            Some(choice) if self.kind.has_choices() => {
                self.diagram().read(&choice.chosen.description).map_err(|_| BoardError::ForeignChoice)?
            }
            _ => random_line(self.diagram(), rng).ok_or(BoardError::GameOver)?,
        };
        Ok(Step::from(self.picture.tidiest(&line)))
    }

    /// Describes a step of the present position, without making it.
    pub fn describe(&self, step: &Step) -> Turn {
        Turn::new(self.kind, self.diagram(), step)
    }

    /// Finds a curve for a step of the present position, and makes the move.
    ///
    /// # Errors
    ///
    /// Fails, and leaves the game as it was, if no curve is found.
    pub fn draw(&mut self, step: &Step) -> Result<(), BoardError> {
        let before = self.diagram().clone();
        let drawn = self.picture.draw(step)?;
        self.history.push(Turn::new(self.kind, &before, &drawn));
        Ok(())
    }

    /// Makes a step along a curve that looks well before the picture relaxes, which takes longer to find.
    ///
    /// # Errors
    ///
    /// Fails, and leaves the game as it was, if no curve is found.
    pub fn draw_roomily(&mut self, step: &Step) -> Result<(), BoardError> {
        let before = self.diagram().clone();
        let drawn = self.picture.draw_roomily(step)?;
        self.history.push(Turn::new(self.kind, &before, &drawn));
        Ok(())
    }

    /// Makes the move that a freehand stroke draws.
    ///
    /// # Errors
    ///
    /// Fails, and leaves the game as it was, if the stroke breaks a rule.
    pub fn stroke(&mut self, points: &[Point], aim: Aim) -> Result<(), StrokeRefusal> {
        let before = self.diagram().clone();
        let drawn = self.picture.stroke(points, aim)?;
        self.history.push(Turn::new(self.kind, &before, &drawn));
        Ok(())
    }

    /// Spreads the picture out to make room for the next move, and rounds its points so that they are short to write.
    pub fn relax(&mut self) {
        self.picture.relax();
        self.picture.round_off();
    }

    /// Makes less room than [`relax`](Self::relax), in a tenth of the time.
    pub fn relax_briefly(&mut self) {
        self.picture.relax_briefly();
        self.picture.round_off();
    }
}
