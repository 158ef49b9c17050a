//! The real binary, run as a user runs it.

mod batch;
mod bench;
mod cluster;
mod common;
mod graph;
mod heaps;
mod long_runs;
mod manual;
mod notes;
mod octal;
mod outputs;
mod play;
mod proofs;
mod serve;
mod signals;
mod solve;
mod sprouts;
mod stated;
mod stores;
mod verify;
