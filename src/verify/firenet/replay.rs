//! The checker's own reading of lines of fire. Each cell is walked over a fixed number of times.

use crate::error::{Error, Result};
use crate::grid::{Bits, Cell};
use crate::puzzle::firenet::{Line, Piece, Puzzle, Tile};
use crate::verify::require;

/// Rows down and columns across.
type Step = [isize; 2];

/// The two ways to fire that go forward in reading order.
pub(super) fn forward(piece: Piece) -> [Step; 2] {
    match piece {
        Piece::Rook => [[0, 1], [1, 0]],
        Piece::Bishop => [[1, 1], [1, -1]],
    }
}

/// The cells that a shot from `start` passes, up to a wall or the edge.
pub(super) fn shot(
    puzzle: &Puzzle,
    start: Cell,
    [down, across]: Step,
) -> impl Iterator<Item = Cell> {
    let next = move |cell: &Cell| {
        let row = cell.row.checked_add_signed(down)?;
        let next = Cell::new(row, cell.column.checked_add_signed(across)?);
        (puzzle.map().get(next)? != Tile::Wall).then_some(next)
    };
    std::iter::successors(next(&start), next)
}

/// The cells of the list called `key`, each of which must be listed once and be an `allowed` tile.
pub(super) fn cell_set(
    puzzle: &Puzzle,
    cells: impl Iterator<Item = Cell>,
    key: &str,
    allowed: &[Tile],
) -> Result<Bits> {
    let size = puzzle.map().size();
    let mut set = Bits::zeros(size.area());
    for cell in cells {
        let fault = match puzzle.map().get(cell) {
            None => "is off the map",
            Some(_) if set.get(size.index(cell)) => "is listed twice",
            Some(tile) if allowed.contains(&tile) => {
                set.set(size.index(cell), true);
                continue;
            }
            Some(Tile::Wall) => "is a wall",
            Some(Tile::Pit) => "is a pit",
            Some(Tile::Open | Tile::Placed) => "is not an open cell",
        };
        return Err(Error::false_claim(format!("in {key}, {cell} {fault}")));
    }
    Ok(set)
}

/// The set of `cells`, which must keep the placed pieces, with no two attacking each other.
pub(super) fn placement(puzzle: &Puzzle, cells: impl Iterator<Item = Cell>) -> Result<Bits> {
    let pieces = cell_set(puzzle, cells, "placement", &[Tile::Open, Tile::Placed])?;
    let size = puzzle.map().size();
    for cell in tiles(puzzle, Tile::Placed) {
        require!(
            pieces.get(size.index(cell)),
            "the placement lacks the placed piece at {cell}"
        );
    }
    for from in pieces.ones().map(|at| size.cell(at)) {
        for step in forward(puzzle.piece()) {
            if let Some(hit) = shot(puzzle, from, step).find(|&cell| pieces.get(size.index(cell))) {
                return Err(Error::false_claim(format!(
                    "the pieces at {from} and at {hit} attack each other"
                )));
            }
        }
    }
    Ok(pieces)
}

/// Checks that `lines` prove a legal placement of `pieces` in all to be a largest one.
pub(super) fn cover(puzzle: &Puzzle, lines: impl Iterator<Item = Line>, pieces: u64) -> Result<()> {
    let added = pieces - placed(puzzle);
    let size = puzzle.map().size();
    let mut covered = attacked_by_placed(puzzle);
    let mut on_line = [(); 2].map(|()| Bits::zeros(size.area()));
    let mut count = 0;
    for line in lines {
        count += 1;
        let (first, last) = (line.from.min(line.to), line.from.max(line.to));
        let way = direction(puzzle, first, last, count)?;
        let cells = std::iter::once(first).chain(shot(puzzle, first, forward(puzzle.piece())[way]));
        let mut end = first;
        for cell in cells.take_while(|&cell| cell <= last) {
            // Two such lines would merge into one, and no cover has fewer lines than there are
            // pieces. Refusing them also keeps the time linear.
            require!(
                !on_line[way].get(size.index(cell)),
                "cover line {count} runs along an earlier line at {cell}"
            );
            on_line[way].set(size.index(cell), first != last);
            covered.set(size.index(cell), true);
            end = cell;
        }
        require!(
            end == last && puzzle.map().get(first) != Some(Tile::Wall),
            "cover line {count}, from {first} to {last}, meets a wall"
        );
    }
    require!(
        count == added,
        "the cover needs one line for each added piece: {added} wanted, {count} given"
    );
    for cell in tiles(puzzle, Tile::Open) {
        require!(covered.get(size.index(cell)), "the cover misses {cell}");
    }
    Ok(())
}

/// Which of the [`forward`] steps leads from `first` to `last`, the ends of cover line `number`.
fn direction(puzzle: &Puzzle, first: Cell, last: Cell, number: u64) -> Result<usize> {
    let size = puzzle.map().size();
    require!(
        size.contains(first) && size.contains(last),
        "cover line {number} leaves the map"
    );
    let (down, across) = (last.row - first.row, first.column.abs_diff(last.column));
    let (straight, second_way) = match puzzle.piece() {
        Piece::Rook => (down == 0 || across == 0, down > 0),
        Piece::Bishop => (down == across, last.column < first.column),
    };
    require!(
        straight,
        "cover line {number}, from {first} to {last}, is not a {}'s line of fire",
        puzzle.piece()
    );
    Ok(second_way.into())
}

/// Placed pieces never attack each other, so no two of these shots share a line.
pub(super) fn attacked_by_placed(puzzle: &Puzzle) -> Bits {
    let size = puzzle.map().size();
    let mut attacked = Bits::zeros(size.area());
    for from in tiles(puzzle, Tile::Placed) {
        for [down, across] in forward(puzzle.piece()) {
            let both_ways =
                shot(puzzle, from, [down, across]).chain(shot(puzzle, from, [-down, -across]));
            both_ways.for_each(|cell| attacked.set(size.index(cell), true));
        }
    }
    attacked
}

/// The number of pieces that are placed on the map.
pub(super) fn placed(puzzle: &Puzzle) -> u64 {
    tiles(puzzle, Tile::Placed).count() as u64
}

pub(super) fn tiles(puzzle: &Puzzle, wanted: Tile) -> impl Iterator<Item = Cell> {
    let map = puzzle.map();
    let cells = map.size().cells().zip(map.tiles());
    cells.filter_map(move |(cell, tile)| (tile == wanted).then_some(cell))
}
