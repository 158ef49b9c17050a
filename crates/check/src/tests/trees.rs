//! The simplification of misère games.

use crate::trees::{Tree, Trees};

#[test]
fn simplifies_trees() {
    let mut trees = Trees::new(true);
    let two = trees.simplest(vec![Tree::END, Tree::STAR], [None; 2]).unwrap();
    assert_eq!(trees.simplest(vec![Tree::STAR], [None; 2]).unwrap(), Tree::END);
    assert_eq!(trees.simplest(vec![Tree::END, Tree::STAR, two], [None; 2]).unwrap(), two.plus_heap(1));
    assert_eq!(trees.simplest(vec![Tree::END, two], [None; 2]).unwrap(), Tree::STAR);
}

#[test]
fn keeps_games_that_are_zero_only_in_normal_play() {
    let mut trees = Trees::new(true);
    let two = trees.simplest(vec![Tree::END, Tree::STAR], [None; 2]).unwrap();
    assert_ne!(trees.simplest(vec![two], [None; 2]).unwrap(), Tree::END);
    assert_ne!(trees.sum(two, two).unwrap(), Tree::END);
}
