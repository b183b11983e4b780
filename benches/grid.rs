//! What the grids cost, by the length of their side: `cargo bench -p safari-benches --bench grid`.

use divan::{Bencher, black_box};
use safari_sim::glam::IVec2;
use safari_sim::grid::{Fan, Grid, TreeGrid};

fn main() {
    divan::main();
}

const SIDES: [u32; 3] = [100, 10_000, 1_000_000];

#[divan::bench(args = SIDES)]
fn make(side: u32) -> TreeGrid<bool> {
    TreeGrid::filled(black_box(side), side, true)
}

#[divan::bench(args = SIDES)]
fn write(bencher: Bencher, side: u32) {
    let grid = TreeGrid::filled(side, side, true);
    bencher.bench(|| grid.set(black_box(50), 50, false));
}

/// All round, 40 tiles out, among scattered walls.
#[divan::bench(args = SIDES)]
fn fan(bencher: Bencher, side: u32) {
    let grid = TreeGrid::lazy(side, side, |place| place.x % 7 == 0 && place.y % 11 == 0);
    bencher.bench(|| Fan::from_tile(IVec2::splat(50), 40.0).places(&grid, |&wall| wall).count());
}
