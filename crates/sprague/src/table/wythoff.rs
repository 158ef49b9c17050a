//! The grid of Wythoff's game.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_heaps::wythoff;

use super::{DEFAULT_END, Losing, Request, Table, Values};
use crate::context::Context;
use crate::solution::Refusal;

/// What a square of the grid takes, with its share of the working space.
const BYTES_PER_SQUARE: u64 = 5;

pub(crate) fn fill(context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
    request.refuse_heaps("Wythoff's game")?;
    let side = request.to.as_ref().map_or(DEFAULT_END, |to| to.to_u32().unwrap_or(u32::MAX).into()) + 1;
    let last = request.last_listed(DEFAULT_END, if request.summary { 64 } else { side * BYTES_PER_SQUARE }, context)?;
    // Each difference has one losing pair. The first two differ in misère play, but have no heap above 2.
    let small = [[0, 0], [0, 1], [1, 2], [2, 2]]
        .into_iter()
        .filter(|pair: &[u64; 2]| wythoff::is_lost(&pair.map(BigUint::from), request.convention));
    let large = (2u64..).map(|k| wythoff::pair(&k.into()).map(|heap| heap.to_u64().unwrap_or(u64::MAX)));
    table.losing = Losing::Positions(small.chain(large).take_while(|pair| pair[1] <= last).map(Vec::from).collect());
    (table.listed, table.reached) = (last, Some(last.into()));
    if request.summary {
        return Ok(());
    }
    let mut grid = vec![vec![0; last as usize + 1]; last as usize + 1];
    let outcome =
        wythoff::each_nimber(&[last.into(), last.into()], &context.allowance(), |square @ [row, column], nimber| {
            grid[row][column] = wythoff::value_at(square, nimber, request.convention);
        });
    table.stop = outcome.err();
    if outcome.is_ok() {
        table.last = Some(grid[last as usize][last as usize].into());
        table.values = Some(Values::Grid(grid));
    }
    Ok(())
}
