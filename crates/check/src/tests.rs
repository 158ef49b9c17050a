//! Tests of the checker's parts against brute force, and of proofs that are made by brute force.

mod alike;
mod brute_force;
mod claims;
mod lands;
mod rules;
mod trees;
