//! Drawing moves and reading strokes, with the ways in which that is known to go wrong.

use std::f64::consts::TAU;

use sprague_drawing::{Picture, Point, SNAP, Step, Trial, random_line};

fn say(picture: &mut Picture, stroke: &[Point]) -> Result<String, String> {
    let before = picture.diagram().clone();
    let outcome = picture.stroke(stroke, SNAP).map(|step| before.write(&step.line)).map_err(|refusal| refusal.reason);
    assert_eq!(outcome.is_ok(), *picture.diagram() != before, "only a move changes the game");
    assert!(picture.is_true());
    outcome
}

fn assert_refused(picture: &mut Picture, stroke: &[Point], reason: &str) {
    let outcome = say(picture, stroke);
    assert!(outcome.as_ref().is_err_and(|found| found.contains(reason)), "{outcome:?}");
}

/// A circle from `start` around `centre`, one way or the other.
fn circle(start: Point, centre: Point, way: f64) -> Vec<Point> {
    let arm = start - centre;
    let at = |step: i32| (way * TAU * f64::from(step) / 40.0).sin_cos();
    (0..=40)
        .map(at)
        .map(|(sin, cos)| centre + Point::new(arm.x * cos - arm.y * sin, arm.x * sin + arm.y * cos))
        .collect()
}

fn shifted(point: Point, x: f64, y: f64) -> Point {
    point + Point::new(x, y)
}

#[test]
fn whole_random_games_are_drawn_truly_and_stay_roomy() {
    for (spots, seed) in [1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 9, 12].into_iter().zip(0..) {
        let trial = Trial::run(Picture::start(spots).unwrap(), seed).unwrap();
        assert!(
            trial.roominess.spot_gap >= 30.0 && trial.roominess.disc >= 20.0,
            "{spots} spots: {:?}",
            trial.roominess
        );
        // The diagram ends the game, and dead regions have not jammed the picture on the way.
        assert!(trial.routing.len() >= 2 * usize::from(spots) && trial.picture.diagram().lines().next().is_none());
    }
}

#[test]
fn every_legal_move_has_a_curve_even_in_a_picture_that_never_relaxes() {
    // Four spots on a circle are level with each other and with the fill, so many points fall exactly on edges.
    let (mut picture, mut rng) = (Picture::start(4).unwrap(), fastrand::Rng::with_seed(1));
    loop {
        let after = |line: sprague_sprouts::Line| {
            let mut next = picture.clone();
            next.draw(&line.into()).unwrap();
            assert!(next.is_true());
            next
        };
        let Some(next) = rng.choice(picture.diagram().lines().map(after).collect::<Vec<_>>()) else { break };
        picture = next;
    }
    assert!(picture.diagram().spots() >= 12);
}

#[test]
fn a_loop_encloses_what_it_goes_around_in_either_direction() {
    for way in [1.0, -1.0] {
        let mut picture = Picture::start(5).unwrap();
        let [one, two, three] = [1, 2, 3].map(|spot| picture.place(spot));
        assert_eq!(say(&mut picture, &circle(one, one + (two - one) * 0.6, way)).unwrap(), "1(6)1[2]");
        assert_refused(&mut picture, &[two, three], "cross or touch another");

        let mut picture = Picture::start(5).unwrap();
        let five = picture.place(5);
        assert_eq!(say(&mut picture, &[one, five]).unwrap(), "1(6)5");
        assert_eq!(say(&mut picture, &circle(one, one + (two - one) * 0.6, way)).unwrap(), "1(7)1[2]");
    }
}

#[test]
fn strokes_snap_to_the_spots_where_they_end_and_not_to_those_that_they_pass() {
    let mut picture = Picture::start(4).unwrap();
    let [one, two, three] = [1, 2, 3].map(|spot| picture.place(spot));
    assert_refused(&mut picture, &[one, shifted(three, 60.0, 0.0)], "must end at a spot");
    assert_refused(&mut picture, &[one, two, three], "through a spot");
    let wobbly = [
        shifted(one, 5.0, 5.0),
        shifted(one, -4.0, 0.0),
        shifted(one, 6.0, 3.0),
        shifted(two, 0.5, 0.0),
        shifted(three, 20.0, 0.0),
    ];
    assert_eq!(say(&mut picture, &wobbly).unwrap(), "1(5)3");
}

#[test]
fn tight_moves_are_legal_and_overlapping_ones_are_not() {
    let mut picture = Picture::start(2).unwrap();
    let [one, two] = [1, 2].map(|spot| picture.place(spot));
    assert_eq!(say(&mut picture, &[one, two]).unwrap(), "1(3)2");
    assert_refused(
        &mut picture,
        &[one, shifted(one, 0.0, -30.0), shifted(two, 50.0, 0.0), two],
        "cross or touch another",
    );
    assert_eq!(say(&mut picture, &[one, shifted(one, 0.01, -40.0), shifted(two, 0.01, 40.0), two]).unwrap(), "1(4)2");
    picture.relax();
    assert!(picture.is_true() && picture.roominess().disc >= 20.0);
}

#[test]
fn what_is_no_move_is_refused_and_uses_no_life() {
    let mut picture = Picture::start(2).unwrap();
    let [one, two] = [1, 2].map(|spot| picture.place(spot));
    for _ in 0..4 {
        assert_refused(&mut picture, &[one], "must leave its spot");
    }
    assert_refused(&mut picture, &[], "1 to 2000 points");
    assert_refused(&mut picture, &[one, Point::new(f64::NAN, 3.0), two], "on the board");
    assert_refused(
        &mut picture,
        &[one, shifted(one, 200.0, -100.0), shifted(one, 200.0, 0.0), shifted(one, 100.0, -150.0), two],
        "itself",
    );
    say(&mut picture, &circle(one, shifted(one, 0.0, 60.0), 1.0)).unwrap();
    assert_refused(&mut picture, &circle(one, shifted(one, 0.0, -60.0), 1.0), "a loop takes two");
    say(&mut picture, &[one, two]).unwrap();
    assert_refused(&mut picture, &[one, shifted(one, 90.0, -90.0), two], "spot 1 is dead");
}

#[test]
fn brussels_sprouts_is_drawn_truly_and_lasts_5n_minus_2_moves() {
    for (crosses, seed) in [1, 1, 2, 2, 3, 4, 6].into_iter().zip(0..) {
        let trial = Trial::run(Picture::crosses(crosses).unwrap(), seed).unwrap();
        assert_eq!(trial.picture.counts(), (crosses.into(), 5 * usize::from(crosses) - 2));
    }
}

#[test]
fn steps_and_shapes_restore_the_same_picture() {
    let mut rng = fastrand::Rng::with_seed(3);
    for mut picture in [Picture::start(6), Picture::start(3), Picture::crosses(3)].map(Result::unwrap) {
        let mut twin = picture.clone();
        while let Some(line) = random_line(picture.diagram(), &mut rng) {
            let text = picture.draw(&line.into()).unwrap().write(twin.diagram());
            twin.draw(&Step::read(&text, twin.diagram()).unwrap()).unwrap();
            picture.relax();
            picture.round_off();
            assert_eq!(twin.diagram(), picture.diagram());
            let regions = 0..twin.diagram().region_count();
            assert!(regions.into_iter().all(|region| twin.is_outermost(region) == picture.is_outermost(region)));
            twin = Picture::with_shape(twin.diagram().clone(), &picture.shape()).unwrap();
        }
    }
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn every_public_record_can_be_drawn() {
    let text =
        std::fs::read_to_string(format!("{}/sprouts-records.txt", std::env::var("SPRAGUE_DATA").unwrap())).unwrap();
    let drawn: Vec<bool> = text
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|record| Picture::of_record(record).unwrap().is_true())
        .collect();
    assert_eq!(drawn, [true; 23]);
}
