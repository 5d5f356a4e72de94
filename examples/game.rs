//! A small Lights Out game: make a level, press, ask for a hint, detect a win.
//!
//! Run it with `cargo run --example game`. Type a row and a column, such as `2 3`, or just Enter
//! to take a hint. With no input left, it plays itself to the end.

use firelight::lights::{self, Board, Generator, Goal, Puzzle, Rules};
use firelight::{Cell, Size};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let shape = Board::blank(Size::new(5, 5)?)?;
    let rules = Rules::new().goal(Goal::Off);
    let mut levels = Generator::new(shape, 4..=6)
        .rules(rules)
        .seed(7)
        .generate(1)?;
    let level = levels.next().ok_or("no level was made")??;
    println!("Turn every light off. Par is {}.", level.par());

    let mut game = level.puzzle().clone();
    let mut input = std::io::stdin().lines();
    let mut presses = 0;
    while !game.is_solved() {
        println!("\n{}", game.board().to_string().replace('/', "\n"));
        println!("Row and column, or Enter for a hint:");
        let line = input.next().transpose()?.unwrap_or_default();
        let button = match line.trim() {
            "" => hint(&game)?,
            typed => read_cell(typed),
        };
        match button.filter(|&button| game.press(button).is_ok()) {
            Some(button) => {
                presses += 1;
                println!("Pressed {button}.");
            }
            None => println!("That is not a cell of the board."),
        }
    }
    println!("\nSolved in {presses} presses; par is {}.", level.par());
    Ok(())
}

/// A press that lies on a shortest way to the goal, from wherever the player has got to.
fn hint(game: &Puzzle) -> Result<Option<Cell>, firelight::Error> {
    let answer = lights::solve(game)?;
    Ok(answer.solution().and_then(|presses| {
        let mut cells = presses.size().cells();
        cells.find(|&cell| presses.get(cell) > Some(0))
    }))
}

/// People count from 1, and the library from 0.
fn read_cell(typed: &str) -> Option<Cell> {
    let index = |word: &str| word.trim().parse::<usize>().ok()?.checked_sub(1);
    let (row, column) = typed.split_once([' ', ','])?;
    Some(Cell::new(index(row)?, index(column)?))
}
