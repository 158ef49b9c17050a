//! A game on the board, built up from what a request says of it.

use serde::{Deserialize, Serialize};
use sprague::Position;
use sprague_drawing::{Picture, Point, Refusal, Step};
use sprague_sprouts::{Diagram, Line};

use super::view::Outline;
use crate::request::{Fault, aside};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Sprouts,
    Brussels,
}

/// A game as the page holds it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Posed {
    game: Kind,
    start: u8,
    #[serde(default)]
    steps: Vec<String>,
    shape: Option<Outline>,
}

pub struct Game {
    pub kind: Kind,
    pub picture: Picture,
    pub history: Vec<Turn>,
}

/// A move that has been made.
#[derive(Serialize)]
pub struct Turn {
    step: String,
    written: String,
    position: String,
}

impl Kind {
    pub fn start(self, size: u8) -> Result<Picture, String> {
        let (most, things, start): (_, _, fn(u8) -> _) = match self {
            Self::Sprouts => (30, "spots", Picture::start),
            Self::Brussels => (8, "crosses", Picture::crosses),
        };
        let picture = (1..=most).contains(&size).then(|| start(size).ok()).flatten();
        picture.ok_or(format!("the board takes 1 to {most} {things}"))
    }
}

impl Posed {
    /// Checks the shape against the steps, or if there is none draws them.
    pub async fn open(self) -> Result<Game, Fault> {
        let picture = self.game.start(self.start).map_err(Fault::bad)?;
        let mut game = Game { kind: self.game, picture, history: Vec::new() };
        if let Some(outline) = self.shape {
            return aside(move || game.with_outline(&self.steps, outline)).await;
        }
        // One step at a time, so that other requests get their turn and a dropped one ends.
        for step in self.steps {
            game = aside(move || {
                game.draw(&step)?;
                game.relax();
                Ok(game)
            })
            .await?;
        }
        Ok(game)
    }
}

impl Game {
    fn with_outline(mut self, steps: &[String], outline: Outline) -> Result<Self, Fault> {
        let mut diagram = self.picture.diagram().clone();
        for text in steps {
            diagram = self.note(&diagram, &self.read(text, &diagram)?);
        }
        self.picture = Picture::with_shape(diagram, &outline.into()).map_err(|error| Fault::bad(error.to_string()))?;
        Ok(self)
    }

    fn read(&self, text: &str, diagram: &Diagram) -> Result<Step, Fault> {
        Step::read(text, diagram)
            .map_err(|cause| Fault::bad(format!("step {} is no move: {cause}", self.history.len() + 1)))
    }

    /// Adds a step to the history, and gives the diagram after it.
    fn note(&mut self, before: &Diagram, step: &Step) -> Diagram {
        let after = before.after(&step.line);
        let (written, position) = (self.written(before, &step.line), self.position_of(&after).to_string());
        self.history.push(Turn { step: step.write(before), written, position });
        after
    }

    pub fn draw(&mut self, text: &str) -> Result<(), Fault> {
        let before = self.picture.diagram().clone();
        let step = self.picture.draw(&self.read(text, &before)?).map_err(|error| Fault::bad(error.to_string()))?;
        self.note(&before, &step);
        Ok(())
    }

    pub fn stroke(&mut self, points: &[Point], snap: f64) -> Result<(), Refusal> {
        let before = self.picture.diagram().clone();
        let step = self.picture.stroke(points, snap)?;
        self.note(&before, &step);
        Ok(())
    }

    pub fn relax(&mut self) {
        self.picture.relax();
        self.picture.round_off();
    }

    /// A move in the players' notation. Brussels Sprouts has none.
    pub fn written(&self, before: &Diagram, line: &Line) -> String {
        match self.kind {
            Kind::Sprouts => before.write(line),
            Kind::Brussels if line.from.boundary == line.to.boundary => "splits a region".to_owned(),
            Kind::Brussels => "joins two parts".to_owned(),
        }
    }

    pub fn position(&self) -> Position {
        self.position_of(self.picture.diagram())
    }

    fn position_of(&self, diagram: &Diagram) -> Position {
        if self.kind == Kind::Sprouts {
            return diagram.clone().into();
        }
        let region = |arms: Vec<usize>| arms.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        let regions: Vec<String> = diagram.free_arms().into_iter().map(region).collect();
        format!("brussels arms:{}", regions.join("|")).parse().expect("every boundary keeps a free arm")
    }
}
