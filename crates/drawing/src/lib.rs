//! Sprouts on paper: reads a stroke as a move, finds a curve for a move, and keeps the picture roomy.
//!
//! The [`Diagram`](sprague_sprouts::Diagram) decides what is legal and when the game is over; geometry never does.
//! The board is [`SIDE`] units square, with y upwards. `docs/drawing.md` gives the method.
//!
//! A [`Picture`] is one position with its curves. A [`board::Game`] is a whole game that is played on pictures.

pub mod board;
mod choice;
mod crosses;
mod geometry;
mod grid;
mod loosen;
mod measure;
mod mesh;
mod picture;
mod relax;
mod route;
mod shape;
mod sketches;
mod spread;
mod step;
mod stroke;
mod svg;
mod trial;

pub use choice::{Way, WayError, random_line};
pub use geometry::Point;
pub use measure::{Clearing, Roominess};
pub use picture::{DrawError, MAX_SPOTS, Picture, SIDE};
pub use shape::Shape;
pub use sketches::Sketches;
pub use step::{Side, Step, StepError};
pub use stroke::{Aim, SNAP, StrokeRefusal, Violation};
pub use trial::Trial;
