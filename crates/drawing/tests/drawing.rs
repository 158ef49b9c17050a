//! Drawing moves and reading strokes, with the ways in which that is known to go wrong.

use std::f64::consts::TAU;

use fastrand::Rng;
use sprague_drawing::board::{Game, Kind, Players};
use sprague_drawing::{Aim, Picture, Point, Step, StepError, Trial, Violation, WayError, random_line};

/// The least distance between live spots at which a player can still hit the one that they mean.
const MIN_SPOT_GAP: f64 = 30.0;
/// The least width of a region in which a player can still draw.
const MIN_DISC: f64 = 20.0;
/// How many segments a drawn circle has.
const CIRCLE_SEGMENTS: u8 = 40;
/// The angle of a circle that is drawn anticlockwise.
const ANTICLOCKWISE: f64 = TAU;
/// The angle of a circle that is drawn clockwise.
const CLOCKWISE: f64 = -TAU;

/// Draws a stroke, checks the picture, and returns the move as a record writes it.
fn try_stroke(picture: &mut Picture, stroke: &[Point]) -> Result<String, Violation> {
    let before = picture.diagram().clone();
    let outcome = picture.stroke(stroke, Aim::default());
    assert_eq!(outcome.is_ok(), *picture.diagram() != before, "only a move changes the game");
    assert!(picture.is_faithful());
    match outcome {
        Ok(step) => Ok(before.write(&step.line)),
        Err(refusal) => Err(refusal.violation),
    }
}

/// A circle from `start` around `centre`, through the angle `full_turn`.
fn circle(start: Point, centre: Point, full_turn: f64) -> Vec<Point> {
    let arm = start - centre;
    let mut points = Vec::new();
    for index in 0..=CIRCLE_SEGMENTS {
        let (sin, cos) = (full_turn * f64::from(index) / f64::from(CIRCLE_SEGMENTS)).sin_cos();
        points.push(centre + Point::new(arm.x * cos - arm.y * sin, arm.x * sin + arm.y * cos));
    }
    points
}

fn shifted(point: Point, x: f64, y: f64) -> Point {
    point + Point::new(x, y)
}

/// A game from so many spots after these steps.
fn picture_after(spots: u8, steps: &[&str]) -> Picture {
    let mut picture = Picture::start(spots).unwrap();
    for text in steps {
        let step = Step::parse(text, picture.diagram()).unwrap();
        picture.draw(&step).unwrap();
    }
    picture
}

#[test]
fn whole_random_games_are_drawn_truly_and_stay_roomy() {
    for (seed, spots) in (0..).zip([1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 9, 12]) {
        let trial = Trial::run(Picture::start(spots).unwrap(), seed).unwrap();
        assert!(trial.roominess.spot_gap >= MIN_SPOT_GAP, "{spots} spots: {:?}", trial.roominess);
        assert!(trial.roominess.disc >= MIN_DISC, "{spots} spots: {:?}", trial.roominess);
        // The diagram ends the game, and dead regions have not jammed the picture on the way.
        assert!(trial.picture.move_count() >= 2 * usize::from(spots));
        assert!(trial.picture.diagram().lines().next().is_none());
    }
}

#[test]
fn every_legal_move_has_a_curve_even_in_a_picture_that_never_relaxes() {
    // Four spots on a circle are level with each other and with the fill, so many points fall exactly on edges.
    let mut picture = Picture::start(4).unwrap();
    let mut rng = Rng::with_seed(1);
    loop {
        let mut options = Vec::new();
        for line in picture.diagram().lines() {
            let mut option = picture.clone();
            option.draw(&line.into()).unwrap();
            assert!(option.is_faithful());
            options.push(option);
        }
        let Some(option) = rng.choice(options) else { break };
        picture = option;
    }
    assert!(picture.move_count() >= 8);
}

#[test]
fn a_loop_encloses_what_it_goes_around_in_either_direction() {
    for direction in [ANTICLOCKWISE, CLOCKWISE] {
        let start = Picture::start(5).unwrap();
        let one = start.place(1);
        let two = start.place(2);
        let around_two = circle(one, one + (two - one) * 0.6, direction);

        let mut picture = start.clone();
        assert_eq!(try_stroke(&mut picture, &around_two).unwrap(), "1(6)1[2]");
        assert_eq!(try_stroke(&mut picture, &[two, start.place(3)]), Err(Violation::TouchesLine));

        let mut picture = start.clone();
        assert_eq!(try_stroke(&mut picture, &[one, start.place(5)]).unwrap(), "1(6)5");
        assert_eq!(try_stroke(&mut picture, &around_two).unwrap(), "1(7)1[2]");
    }
}

#[test]
fn strokes_snap_to_the_spots_where_they_end_and_not_to_those_that_they_pass() {
    let mut picture = Picture::start(4).unwrap();
    let one = picture.place(1);
    let two = picture.place(2);
    let three = picture.place(3);
    assert_eq!(try_stroke(&mut picture, &[one, shifted(three, 60.0, 0.0)]), Err(Violation::EndsOffSpot));
    assert_eq!(try_stroke(&mut picture, &[one, two, three]), Err(Violation::ThroughSpot));
    let wobbly = [
        shifted(one, 5.0, 5.0),
        shifted(one, -4.0, 0.0),
        shifted(one, 6.0, 3.0),
        shifted(two, 0.5, 0.0),
        shifted(three, 20.0, 0.0),
    ];
    assert_eq!(try_stroke(&mut picture, &wobbly).unwrap(), "1(5)3");
}

#[test]
fn tight_moves_are_legal_and_overlapping_ones_are_not() {
    let mut picture = Picture::start(2).unwrap();
    let one = picture.place(1);
    let two = picture.place(2);
    assert_eq!(try_stroke(&mut picture, &[one, two]).unwrap(), "1(3)2");

    let overlapping = [one, shifted(one, 0.0, -30.0), shifted(two, 50.0, 0.0), two];
    assert_eq!(try_stroke(&mut picture, &overlapping), Err(Violation::TouchesLine));
    let tight = [one, shifted(one, 0.01, -40.0), shifted(two, 0.01, 40.0), two];
    assert_eq!(try_stroke(&mut picture, &tight).unwrap(), "1(4)2");

    picture.relax();
    assert!(picture.is_faithful());
    assert!(picture.roominess().disc >= MIN_DISC);
}

#[test]
fn what_is_no_move_is_refused_and_uses_no_life() {
    let mut picture = Picture::start(2).unwrap();
    let one = picture.place(1);
    let two = picture.place(2);
    // These are more taps than the spot has lives.
    for _ in 0..4 {
        assert_eq!(try_stroke(&mut picture, &[one]), Err(Violation::LoopTooSmall));
    }
    assert_eq!(try_stroke(&mut picture, &[]), Err(Violation::PointCount));
    assert_eq!(try_stroke(&mut picture, &[one, Point::new(f64::NAN, 3.0), two]), Err(Violation::OffBoard));
    let knot = [one, shifted(one, 200.0, -100.0), shifted(one, 200.0, 0.0), shifted(one, 100.0, -150.0), two];
    assert_eq!(try_stroke(&mut picture, &knot), Err(Violation::TouchesItself));

    let loop_above = circle(one, shifted(one, 0.0, 60.0), ANTICLOCKWISE);
    let loop_below = circle(one, shifted(one, 0.0, -60.0), ANTICLOCKWISE);
    try_stroke(&mut picture, &loop_above).unwrap();
    assert_eq!(try_stroke(&mut picture, &loop_below), Err(Violation::NoLifeForLoop(1)));
    try_stroke(&mut picture, &[one, two]).unwrap();
    assert_eq!(try_stroke(&mut picture, &[one, shifted(one, 90.0, -90.0), two]), Err(Violation::DeadSpot(1)));
}

#[test]
fn a_text_that_is_no_step_is_refused_with_its_kind() {
    // The loop at spot 1 has spot 2 inside it, and spots 3 and 4 outside.
    let picture = picture_after(4, &["1a1ar2"]);
    for (text, error) in [
        ("1", StepError::MalformedEnd),
        ("2b3a", StepError::NoSuchCorner { spot: 2, letter: 'b' }),
        ("2a3a", StepError::DifferentRegions),
        ("1a1ar", StepError::TooFewLives),
        ("3a4ar", StepError::UnexpectedSide),
        ("3a3a", StepError::MissingSide),
        ("3a3ar4,1", StepError::MalformedList),
        ("3a3ar2", StepError::CannotEnclose),
    ] {
        assert_eq!(Step::parse(text, picture.diagram()), Err(error), "{text}");
    }
}

#[test]
fn two_spots_have_their_ways_or_the_kind_of_reason() {
    // The loop at spot 1 has spot 2 inside it, and spots 3 and 4 outside.
    let picture = picture_after(4, &["1a1ar2"]);
    let ways = picture.ways_between(3, 4, &[]).unwrap();
    let texts: Vec<String> = ways.iter().map(|way| way.step.write(picture.diagram())).collect();
    assert_eq!(texts, ["3a4a"]);
    assert_eq!(picture.ways_between(2, 3, &[]), Err(WayError::NoSharedRegion));
    assert_eq!(picture.ways_between(3, 3, &[2]), Err(WayError::CannotEnclose));
    assert_eq!(picture.ways_between(3, 9, &[]), Err(WayError::BadEnd(Violation::NoSuchSpot(9))));
}

#[test]
fn brussels_sprouts_is_drawn_truly_and_lasts_5n_minus_2_moves() {
    for (seed, crosses) in (0..).zip([1, 1, 2, 2, 3, 4, 6]) {
        let trial = Trial::run(Picture::crosses(crosses).unwrap(), seed).unwrap();
        assert_eq!(trial.picture.start_count(), usize::from(crosses));
        assert_eq!(trial.picture.move_count(), 5 * usize::from(crosses) - 2);
    }
}

#[test]
fn steps_and_shapes_restore_the_same_picture() {
    let mut rng = Rng::with_seed(3);
    for start in [Picture::start(6), Picture::start(3), Picture::crosses(3)] {
        let mut picture = start.unwrap();
        let mut twin = picture.clone();
        while let Some(line) = random_line(picture.diagram(), &mut rng) {
            let step = picture.draw(&line.into()).unwrap();
            picture.relax();
            picture.round_off();

            let text = step.write(twin.diagram());
            twin.draw(&Step::parse(&text, twin.diagram()).unwrap()).unwrap();
            assert_eq!(twin.diagram(), picture.diagram());
            for region in 0..twin.diagram().region_count() {
                assert_eq!(twin.is_outermost(region), picture.is_outermost(region));
            }
            twin = Picture::with_shape(twin.diagram().clone(), &picture.shape()).unwrap();
        }
    }
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn every_public_record_can_be_drawn() {
    let folder = std::env::var("SPRAGUE_DATA").unwrap();
    let text = std::fs::read_to_string(format!("{folder}/sprouts-records.txt")).unwrap();
    let records: Vec<&str> = text.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(records.len(), 23);
    for record in records {
        assert!(Picture::of_record(record).unwrap().is_faithful(), "{record}");
    }
}

#[test]
fn a_spot_on_the_lines_own_boundary_can_be_enclosed() {
    // Spot 4 lies between spots 1 and 2.
    let picture = picture_after(3, &["1a2a"]);
    let ways = picture.ways_between(1, 4, &[2]).unwrap();
    assert!(!ways.is_empty());
    for way in ways {
        let words = picture.diagram().say(&way.step.line, way.step.inside);
        assert_eq!(words, "a line from spot 1 to spot 4 around spot 2");
    }
}

#[test]
fn a_line_that_is_shown_keeps_clear_of_the_discs() {
    for (spots, ends, enclosed) in
        [(3, [1, 1], vec![]), (5, [1, 1], vec![3]), (12, [1, 1], vec![2, 3]), (12, [4, 4], vec![])]
    {
        let picture = &Picture::start(spots).unwrap();
        let curve = picture.ways_between(ends[0], ends[1], &enclosed).unwrap().remove(0).curve;
        let distances = |spot| curve.iter().map(move |point| point.distance(picture.place(spot)));
        assert!(distances(ends[0]).fold(0.0, f64::max) > picture.reach(), "{spots} spots");
        for spot in (1..=spots.into()).filter(|spot| !ends.contains(spot)) {
            assert!(distances(spot).all(|distance| distance > 0.4 * picture.reach()), "{spots} spots, spot {spot}");
        }
    }
}

#[test]
fn a_move_names_the_spots_that_it_goes_around() {
    let mut game = Game::new(Kind::Sprouts, 6).unwrap();
    for text in ["1a1ar2.3.4.5", "2a2al3.4", "6a6as"] {
        game.draw(&game.read_step(text).unwrap()).unwrap();
    }
    let written: Vec<&str> = game.history().iter().map(|turn| turn.written.as_str()).collect();
    assert_eq!(written, ["1(7)1[2-5]", "2(8)2[3,4]", "6(9)6"]);
    assert_eq!(game.history()[1].words, "a loop from spot 2 around spots 3 and 4");

    let svg = game.picture().to_svg(Players::try_from(3).unwrap());
    for class in ["first", "second", "third"] {
        assert_eq!(svg.matches(&format!(r#"class="{class}""#)).count(), 2);
    }
}
