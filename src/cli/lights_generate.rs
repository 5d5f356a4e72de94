//! `firelight lights generate`

use super::console::Output;
use super::flags::{LimitFlags, RuleFlags, SeedFlag, Style, StyleFlags};
use super::input::Input;
use super::{Failure, Global, Outcome};
use crate::draw::rules_in_words;
use crate::format::{Labels, LightsReader, Puzzles, RawJson, lights_record};
use crate::grid::Size;
use crate::lights::{Board, Generator, Level, Puzzle};
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::RangeInclusive;

/// Make levels whose proven fewest presses are a given par
///
/// The levels are distinct, also when turned or mirrored. With --json they carry their rules and
/// their par, and feed solve and audit unchanged.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  firelight lights generate --size 5 --par 8 --count 10 --goal off
  firelight lights generate --board _0_/000/_0_ --states 3 --par 4..9 --seed 7 --json")]
pub(super) struct Args {
    /// Rows and columns, or one number for a square
    #[arg(long, value_name = "RxC", required_unless_present = "board")]
    size: Option<Size>,
    /// A shape with _ for each hole; its lights are ignored
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    board: Option<String>,
    /// The fewest presses: a number, or a range such as 4..9 with both ends included
    #[arg(long, value_name = "N", value_parser = parse_par, allow_hyphen_values = true)]
    par: RangeInclusive<u64>,
    /// How many levels to make
    #[arg(long, value_name = "K", default_value = "1")]
    count: NonZeroU64,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    style: StyleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    pub(super) fn run(self, global: &Global) -> Result<Outcome, Failure> {
        let Puzzle { board, rules } = self.shape()?;
        let generator = Generator::new(board, self.par)
            .rules(rules)
            .seed(self.seed.choose())
            .budget(self.limits.budget(global));
        let levels = generator
            .generate(self.count.get())
            .map_err(Failure::of_generator)?;
        for (number, level) in (1..).zip(levels) {
            let level = level.map_err(Failure::of_generator)?;
            match self.style.style() {
                Style::People => write_rows(&level, number)?,
                Style::Json => write_record(&level, number)?,
                Style::Brief => writeln!(Output, "{}", level.puzzle().board())?,
            }
        }
        Ok(Outcome::Answered)
    }

    fn shape(&self) -> Result<Puzzle, Failure> {
        let rules = self.rules.stated();
        let (None, Some(size)) = (&self.board, self.size) else {
            let input = Input::from_flag("--board", self.board.as_deref().unwrap_or_default());
            let name = input.name();
            let reader = LightsReader {
                rules,
                size: self.size,
                ..LightsReader::default()
            };
            let mut shapes = Puzzles::new(input, reader).map_err(|error| name.failure(error))?;
            let mut next = || shapes.next().map_err(|error| name.failure(error));
            return match (next()?, next()?) {
                (Some(shape), None) => Ok(shape.puzzle.puzzle),
                _ => Err(Failure::refused("--board must hold exactly one shape")),
            };
        };
        Ok(Puzzle::new(Board::blank(size)?, rules.rules(size)?)?)
    }
}

fn parse_par(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (lowest, highest) = text.split_once("..").unwrap_or((text, text));
    match (lowest.trim().parse(), highest.trim().parse()) {
        (Ok(lowest), Ok(highest)) if lowest <= highest => Ok(lowest..=highest),
        (Ok(_), Ok(_)) => Err("the range is empty: put the lower end first"),
        _ => Err("expected a number of presses, such as 8, or a range, such as 4..9"),
    }
}

/// A title and plain rows, as `solve` reads them.
fn write_rows(level: &Level, number: u64) -> io::Result<()> {
    let (gap, par) = (if number > 1 { "\n" } else { "" }, level.par());
    let rows = level.puzzle().board().to_string().replace('/', "\n");
    let rules = rules_in_words(level.puzzle());
    writeln!(Output, "{gap}Level {number}, par {par}: {rules}\n{rows}")
}

fn write_record(level: &Level, number: u64) -> io::Result<()> {
    let labels = Labels {
        id: Some(RawJson::string(&number.to_string())),
        ..Labels::default()
    };
    let mut line = lights_record(Output, level.puzzle(), &labels);
    line.number("par", level.par());
    line.finish()
}
