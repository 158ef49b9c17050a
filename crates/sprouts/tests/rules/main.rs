//! The packed rules against plain ones, published counts and their own invariants.

mod brussels;
mod common;
mod diagram;
mod equivalence;
mod fingerprint;
mod moves;
mod network;
mod notation;
mod plain;
mod record;
mod skeletons;
mod trees;
