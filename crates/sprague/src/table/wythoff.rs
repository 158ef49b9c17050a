//! The grid of Wythoff's game.

use num_traits::ToPrimitive;
use sprague_heaps::wythoff;

use super::{DEFAULT_END, Losing, Request, Table, Values};
use crate::context::Context;
use crate::model::Refusal;

/// What a square of the grid takes, with its share of the working space.
const BYTES_PER_SQUARE: u64 = 5;

pub(crate) fn fill(context: &mut Context, request: &Request, table: &mut Table) -> Result<(), Refusal> {
    request.refuse_heaps("Wythoff's game")?;
    let side = request.to.as_ref().map_or(DEFAULT_END, |to| to.to_u32().unwrap_or(u32::MAX).into()) + 1;
    let last = request.last_listed(DEFAULT_END, if request.summary { 64 } else { side * BYTES_PER_SQUARE }, context)?;
    // Each difference has one losing pair. In misère play the first two are out of order.
    let pair =
        |k: u64| wythoff::losing_pair(&k.into(), request.convention).map(|heap| heap.to_u64().unwrap_or(u64::MAX));
    let mut pairs: Vec<_> = (0..).map(pair).take_while(|pair| pair[1] <= last.max(2)).map(Vec::from).collect();
    pairs.retain(|pair| pair[1] <= last);
    pairs.sort_unstable();
    table.losing = Losing::Positions(pairs);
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
