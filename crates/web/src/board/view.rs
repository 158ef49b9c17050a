//! A game as the page draws it. Here y runs downwards, as on a screen.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sprague_drawing::{Picture, Point, SIDE, Shape};
use sprague_sprouts::Corner;

use super::game::Game;

pub type Place = [f64; 2];

pub fn place(point: Point) -> Place {
    [point.x, SIDE - point.y]
}

pub fn point([x, y]: Place) -> Point {
    Point::new(x, SIDE - y)
}

pub fn curve(points: &[Point]) -> Vec<Place> {
    points.iter().copied().map(place).collect()
}

/// A [`Shape`] in the page's terms.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Outline {
    spots: Vec<Place>,
    curves: Vec<Vec<Place>>,
}

impl Outline {
    pub fn of(picture: &Picture) -> Self {
        let shape = picture.shape();
        Self { spots: curve(&shape.spots), curves: shape.curves.iter().map(|points| curve(points)).collect() }
    }
}

impl From<Outline> for Shape {
    fn from(outline: Outline) -> Self {
        let points = |places: Vec<Place>| places.into_iter().map(point).collect();
        Self { spots: points(outline.spots), curves: outline.curves.into_iter().map(points).collect() }
    }
}

pub fn of(game: &Game) -> Value {
    let (picture, diagram) = (&game.picture, game.picture.diagram());
    let regions = || 0..diagram.region_count();
    let region = |region: usize| {
        let boundaries = 0..diagram.walks(region).len();
        let exits: Vec<_> =
            boundaries.map(|boundary| picture.exits_from(region, Corner { boundary, place: 0 })).collect();
        json!({"boundaries": exits, "outer": picture.is_outermost(region), "live": diagram.has_move(region)})
    };
    json!({
        "shape": Outline::of(picture),
        "lives": (1..=diagram.spots()).map(|spot| diagram.lives(spot)).collect::<Vec<_>>(),
        "curve_moves": picture.curve_moves().collect::<Vec<_>>(),
        "regions": regions().map(region).collect::<Vec<_>>(),
        "reach": picture.reach(),
        "position": game.position().to_string(),
        "over": !regions().any(|region| diagram.has_move(region)),
        "history": game.history,
    })
}
