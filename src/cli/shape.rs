//! The flags of the commands that take a shape with no lights on it.

use super::Failure;
use super::flags::RuleFlags;
use super::input::Input;
use crate::format::{LightsReader, Puzzles};
use crate::grid::Size;
use crate::lights::{Board, Puzzle, Rules};

#[derive(clap::Args)]
pub(super) struct ShapeFlags {
    /// Rows and columns, or one number for a square
    #[arg(long, value_name = "RxC", required_unless_present = "board")]
    size: Option<Size>,
    /// A shape with _ for each hole; its lights are ignored
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    board: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

impl ShapeFlags {
    /// The size and the rules of a shape that was given by `--size` alone, and so may need no board.
    pub(super) fn full_size(&self) -> Result<Option<(Size, Rules)>, Failure> {
        match (&self.board, self.size) {
            (None, Some(size)) => Ok(Some((size, self.rules.stated().rules(size)?))),
            _ => Ok(None),
        }
    }

    /// A puzzle of this shape.
    pub(super) fn puzzle(&self) -> Result<Puzzle, Failure> {
        if let Some((size, rules)) = self.full_size()? {
            return Ok(Puzzle::new(Board::blank(size)?, rules)?);
        }
        let input = Input::from_flag("--board", self.board.as_deref().unwrap_or_default());
        let name = input.name();
        let reader = LightsReader {
            rules: self.rules.stated(),
            size: self.size,
            ..LightsReader::default()
        };
        let mut shapes = Puzzles::new(input, reader).map_err(|error| name.failure(error))?;
        let mut next = || shapes.next().map_err(|error| name.failure(error));
        match (next()?, next()?) {
            (Some(shape), None) => Ok(shape.puzzle.puzzle),
            _ => Err(Failure::refused("--board must hold exactly one shape")),
        }
    }
}
