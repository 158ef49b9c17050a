//! Brussels Sprouts, played out by its rules.

use fastrand::Rng;
use sprague_sprouts::brussels::{Board, Join};

/// The number of moves, and of faces at the end.
fn play_out(rng: &mut Rng, stars: Vec<u32>) -> (u32, u32) {
    let step = |board: &Board| rng.choice(board.joins().collect::<Vec<_>>()).map(|join| board.after(&join).unwrap());
    let game: Vec<Board> = std::iter::successors(Some(Board::new(&[stars])), step).collect();
    (game.len() as u32 - 1, game[game.len() - 1].regions().len() as u32)
}

#[test]
fn random_games_have_a_fixed_length_and_one_face_for_each_arm() {
    let mut rng = Rng::with_seed(11);
    for count in (1..=6).flat_map(|count| [count; 20]) {
        assert_eq!(play_out(&mut rng, vec![4; count as usize]), (5 * count - 2, 4 * count));
        let stars: Vec<u32> = (0..count).map(|_| rng.u32(1..7)).collect();
        let arms = stars.iter().sum::<u32>();
        assert_eq!(play_out(&mut rng, stars), (arms + count - 2, arms));
    }
}

#[test]
fn a_line_within_a_boundary_parts_its_arms() {
    let join = |ends, enclosed: &[u32]| Join { ends, enclosed: enclosed.to_vec() };
    let board = Board::new(&[vec![4, 2]]).after(&join([1, 3], &[6])).unwrap();
    assert_eq!(board.regions(), [vec![vec![4, 8]], vec![vec![5, 6], vec![2, 7]]]);
    for (wrong, rule) in [
        (join([1, 2], &[]), "used"),
        (join([2, 4], &[]), "different regions"),
        (join([2, 2], &[]), "two different"),
        (join([2, 5], &[6]), "cannot be enclosed"),
    ] {
        assert!(board.after(&wrong).unwrap_err().contains(rule));
    }
}
