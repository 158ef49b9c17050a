//! The Cram example against published nimbers (GitHub beling/impartial-games and ualberta-mueller-group/MCGS).

use super::nimber;

#[test]
fn small_boards() {
    for (rows, columns, expected) in [(2, 3, 1), (3, 3, 0), (3, 6, 4), (6, 3, 4), (4, 5, 2), (5, 5, 0)] {
        assert_eq!(nimber(rows, columns), Ok(expected), "{rows}x{columns}");
    }
}

#[test]
#[ignore = "needs SPRAGUE_DATA"]
fn every_published_board_of_up_to_30_squares() {
    let text = std::fs::read_to_string(format!("{}/cram-nimbers.tsv", std::env::var("SPRAGUE_DATA").unwrap())).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    let rows = rows.map(|line| line.split('\t').map(|field| field.parse().unwrap()).collect::<Vec<u32>>());
    let small: Vec<_> = rows.filter(|row| row[0] * row[1] <= 30).collect();
    assert!(small.contains(&vec![5, 6, 2]));
    for row in small {
        assert_eq!(nimber(row[0], row[1]), Ok(row[2]), "{row:?}");
    }
}
