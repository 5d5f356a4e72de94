//! The input of the commands that answer one puzzle after another.

use super::input::Input;
use super::{Failure, Outcome, console, interrupt};
use crate::firenet::{Map, Piece, Puzzle};
use crate::format::{Entry, FirenetReader, InputError, Labels, Puzzles, Reader, Symbols};
use crate::grid::Size;
use std::path::{Path, PathBuf};

/// Where the boards come from.
#[derive(clap::Args)]
pub(super) struct BoardFlags {
    /// Boards or puzzle records [default: standard input]
    file: Option<PathBuf>,
    /// The board itself, with / between its rows
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        conflicts_with = "file",
        help_heading = "Input"
    )]
    board: Option<String>,
    /// In place of any input: an empty board of this size
    #[arg(long, value_name = "RxC", conflicts_with_all = ["file", "board", "size"], help_heading = "Input")]
    blank: Option<Size>,
    /// The shape of a board that is written as one flat row
    #[arg(long, value_name = "RxC", help_heading = "Input")]
    pub(super) size: Option<Size>,
}

impl BoardFlags {
    pub(super) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    fn open(&self) -> Result<Input, Failure> {
        let is_board = |path: &Path| {
            path.to_str()
                .is_some_and(|text| text.len() > 2 && text.chars().all(|c| "01_.X#~/".contains(c)))
        };
        Input::open(self.file(), "a board and a blank line").inspect_err(|_| {
            if self.file().is_some_and(is_board) {
                console::note("a board on the command line goes after --board");
            }
        })
    }

    /// Hands each puzzle to `answer` as soon as it is read, until the end, a failure or Ctrl-C.
    /// `blank` makes the puzzle of `--blank`.
    pub(super) fn for_each<R: Reader>(
        &self,
        reader: R,
        blank: impl FnOnce(&R, Size) -> Result<R::Puzzle, InputError>,
        mut answer: impl FnMut(Entry<R::Puzzle>) -> Result<Outcome, Failure>,
    ) -> Result<Outcome, Failure> {
        let input = match (self.blank, &self.board) {
            (Some(size), _) => {
                let puzzle = blank(&reader, size)
                    .map_err(|error| Failure::refused(error.report("--blank")))?;
                return answer(Entry {
                    puzzle,
                    labels: Labels::default(),
                    line: 0,
                });
            }
            (_, Some(board)) => Input::from_flag("--board", board),
            _ => self.open()?,
        };
        let name = input.name();
        let mut puzzles = Puzzles::new(input, reader).map_err(|error| name.failure(error))?;
        let mut outcome = Outcome::Answered;
        loop {
            let entry = puzzles.next();
            puzzles
                .take_warnings()
                .iter()
                .for_each(|doubt| console::warn(name.report(doubt)));
            let Some(entry) = entry.map_err(|error| name.failure(error))? else {
                return Ok(outcome);
            };
            let line = entry.line;
            outcome = outcome.max(answer(entry).map_err(|failure| name.place(failure, line))?);
            if interrupt::requested() {
                console::note("stopped by Ctrl-C; any further boards were not read");
                return Ok(outcome.max(Outcome::Interrupted));
            }
        }
    }
}

/// Where the maps of Fire Net come from, and how to read them.
#[derive(clap::Args)]
pub(super) struct MapFlags {
    #[command(flatten)]
    pub(super) boards: BoardFlags,
    /// Other characters for open, wall and pit, in that order, such as 'o#*'
    #[arg(
        long,
        value_name = "CHARS",
        allow_hyphen_values = true,
        help_heading = "Input"
    )]
    symbols: Option<Symbols>,
    /// rook or bishop [default: rook]
    #[arg(long, help_heading = "Rules")]
    piece: Option<Piece>,
}

impl MapFlags {
    /// See [`BoardFlags::for_each`].
    pub(super) fn for_each(
        &self,
        answer: impl FnMut(Entry<Puzzle>) -> Result<Outcome, Failure>,
    ) -> Result<Outcome, Failure> {
        let reader = FirenetReader {
            piece: self.piece,
            symbols: self.symbols.clone(),
            size: self.boards.size,
        };
        let blank = |_: &_, size| {
            Ok(Puzzle::new(
                Map::blank(size)?,
                self.piece.unwrap_or_default(),
            )?)
        };
        self.boards.for_each(reader, blank, answer)
    }
}
