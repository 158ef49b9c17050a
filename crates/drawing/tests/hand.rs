//! Strokes as a finger draws them on a phone: they wobble, and they start and end anywhere on a disc.

use std::f64::consts::TAU;

use fastrand::Rng;
use sprague_drawing::board::{Game, Kind};
use sprague_drawing::{Aim, Picture, Point, SIDE, Step, Violation, random_line};
use sprague_sprouts::Spot;

/// How many board units a pixel is wide, on a screen of 375 pixels.
const PIXEL: f64 = SIDE / 356.0;
/// How far apart the page keeps the points of a stroke.
const SPACING: f64 = 4.0 * PIXEL;
/// How far the finger strays from the line that it means.
const WOBBLE: f64 = 1.5 * PIXEL;
/// The size of the tip of an arm on the page, as a share of that of a spot.
const ARM_TIP_SHARE: f64 = 0.45;

/// The aim that the page gives for a finger.
fn phone_aim(picture: &Picture) -> Aim {
    let disc_radius = (9.0 * PIXEL).max(0.2 * picture.reach()).min(0.28 * picture.reach());
    Aim { snap: 26.0 * PIXEL, disc_radius }
}

fn point_in_disc(centre: Point, radius: f64, rng: &mut Rng) -> Point {
    let angle = TAU * rng.f64();
    centre + Point::new(angle.cos(), angle.sin()) * (radius * rng.f64().sqrt())
}

/// The points that a pointer would report along a curve.
fn sampled(curve: &[Point]) -> Vec<Point> {
    let mut points = vec![curve[0]];
    for &[from, to] in curve.array_windows() {
        let steps = from.distance(to).ceil() as u32;
        for step in 1..=steps {
            let point = from + (to - from) * (f64::from(step) / f64::from(steps));
            if point.distance(points[points.len() - 1]) >= SPACING {
                points.push(point);
            }
        }
    }
    points
}

/// A stroke that follows what can be seen of a curve, from anywhere on its first disc to anywhere on its last.
fn by_hand(curve: &[Point], radius: f64, rng: &mut Rng) -> Vec<Point> {
    let ends = [curve[0], curve[curve.len() - 1]];
    let mut stroke = vec![point_in_disc(ends[0], radius, rng)];
    for point in sampled(curve) {
        if ends.iter().all(|end| end.distance(point) > radius) {
            stroke.push(point_in_disc(point, WOBBLE, rng));
        }
    }
    stroke.push(point_in_disc(ends[1], radius, rng));
    stroke
}

/// Whether a stroke along a curve has strayed onto the disc of a live spot that is no end of the curve.
fn touches_other_disc(stroke: &[Point], curve: &[Point], picture: &Picture) -> bool {
    let live_spots = (1..=picture.diagram().spots()).filter(|&spot| picture.diagram().lives(spot) > 0);
    let mut others = live_spots.map(|spot| picture.place(spot)).filter(|place| !curve.contains(place));
    others.any(|centre| stroke.iter().any(|point| point.distance(centre) < phone_aim(picture).disc_radius))
}

/// The pictures of seeded random games, each with the next move.
fn random_moves(rng: &mut Rng, count: usize) -> Vec<(Picture, Step)> {
    let mut moves = Vec::new();
    while moves.len() < count {
        let mut picture = Picture::start(rng.u8(2..=9)).unwrap();
        while let Some(line) = random_line(picture.diagram(), rng) {
            let before = picture.clone();
            moves.push((before, picture.draw(&line.into()).unwrap()));
            picture.relax();
        }
    }
    moves.truncate(count);
    moves
}

/// The spots on each boundary of each region, which tell any two moves apart.
fn layout(picture: &Picture) -> Vec<Vec<Vec<Spot>>> {
    let diagram = picture.diagram();
    let mut regions: Vec<Vec<Vec<Spot>>> =
        (0..diagram.region_count()).map(|region| diagram.walks(region).to_vec()).collect();
    for region in &mut regions {
        for walk in region.iter_mut() {
            *walk = (0..walk.len()).map(|start| [&walk[start..], &walk[..start]].concat()).min().unwrap();
        }
        region.sort();
    }
    regions.sort();
    regions
}

#[test]
fn of_a_thousand_legal_strokes_nearly_all_are_read_as_meant_and_none_as_another_move() {
    let mut rng = Rng::with_seed(17);
    let mut refusals = Vec::new();
    let mut stroke_count = 0;
    for (picture, step) in random_moves(&mut rng, 260) {
        let aim = phone_aim(&picture);
        let curve = picture.roomy_route(&step).unwrap();
        let mut meant = picture.clone();
        meant.draw(&step).unwrap();
        for _ in 0..4 {
            let stroke = by_hand(&curve, aim.disc_radius, &mut rng);
            if stroke_count == 1000 || touches_other_disc(&stroke, &curve, &picture) {
                continue;
            }
            stroke_count += 1;
            let mut drawn = picture.clone();
            match drawn.stroke(&stroke, aim) {
                Ok(_) => assert_eq!(layout(&drawn), layout(&meant), "{}", step.write(picture.diagram())),
                Err(refusal) => refusals.push(refusal.violation),
            }
        }
    }
    println!("refused: {refusals:?}");
    assert_eq!(stroke_count, 1000);
    assert!(refusals.len() <= 10, "{refusals:?}");
}

/// Plays a random game, and checks that a mouse that traces each suggested line exactly makes its move.
fn trace_suggestions(kind: Kind, start: u8, seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let mut game = Game::new(kind, start).unwrap();
    while !game.is_over() {
        let step = game.step_for(None, &mut rng).unwrap();
        let mut traced = game.picture().clone();
        let curve = traced.roomy_route(&step).unwrap();
        let share = if kind.has_crosses() { ARM_TIP_SHARE } else { 1.0 };
        let aim = Aim { disc_radius: share * phone_aim(&traced).disc_radius, ..Aim::default() };
        let refusal = traced.stroke(&curve, aim).err();
        assert_eq!(refusal, None, "{kind:?} {start}, seed {seed}, after {} moves", game.history().len());

        game.draw_roomily(&step).unwrap();
        assert_eq!(layout(&traced), layout(game.picture()));
        game.relax();
    }
}

#[test]
fn a_suggested_line_between_crosses_is_accepted_when_it_is_traced() {
    // The last games have short lines in small regions, which buckle most easily.
    for seed in (0..20).chain([36, 54, 87, 88, 94, 105, 676, 1087]) {
        trace_suggestions(Kind::Brussels, 2, seed);
    }
}

#[test]
fn a_suggested_line_between_spots_is_accepted_when_it_is_traced() {
    // The last games have lines that turn tightly around a spot, or hook back over their own.
    for seed in (0..10).chain([97, 102, 217]) {
        trace_suggestions(Kind::Sprouts, 5, seed);
    }
    trace_suggestions(Kind::Sprouts, 12, 6);
}

#[test]
fn no_stroke_over_a_disc_is_played() {
    let mut rng = Rng::with_seed(18);
    let mut over_discs = 0;
    for (picture, step) in random_moves(&mut rng, 100) {
        let aim = phone_aim(&picture);
        let diagram = picture.diagram();
        let ends = [step.line.from, step.line.to].map(|corner| diagram.spot(step.line.region, corner));
        for spot in (1..=diagram.spots()).filter(|spot| diagram.lives(*spot) > 0 && !ends.contains(spot)) {
            let detour = point_in_disc(picture.place(spot), aim.disc_radius, &mut rng);
            let stroke = [picture.place(ends[0]), detour, picture.place(ends[1])];
            let refusal = picture.clone().stroke(&stroke, aim).unwrap_err();
            over_discs += usize::from(refusal.violation == Violation::ThroughSpot);
        }
    }
    assert!(over_discs > 300, "{over_discs}");
}

#[test]
fn a_stroke_may_be_lifted_past_the_centre_of_a_spot_that_lies_on_a_line() {
    let mut picture = Picture::start(4).unwrap();
    picture.draw(&Step::parse("1a3a", picture.diagram()).unwrap()).unwrap();
    picture.relax();
    let aim = phone_aim(&picture);
    let from = picture.place(4);
    let to = picture.place(5);
    let far_side = to + (to - from) * (0.95 * aim.disc_radius / from.distance(to));
    let before = picture.diagram().clone();
    assert_eq!(before.write(&picture.stroke(&[from, far_side], aim).unwrap().line), "4(6)5");
}
