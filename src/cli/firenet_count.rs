//! `firelight firenet count`

use super::console::Output;
use super::flags::{LimitFlags, Style, StyleFlags};
use super::puzzles::MapFlags;
use super::{Failure, Global, Outcome, interrupt};
use crate::error::{Error, ErrorKind};
use crate::firenet::{Counter, Piece, Tally};
use crate::format::{Entry, firenet_record, printable};
use std::io::{self, Write};

/// Count the best placements exactly
///
/// Any map up to 20x20 can be counted, and any up to 12x12 with --polynomial. So can larger maps
/// that are narrow or fall into small parts. What would not fit in memory is refused at once.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  firelight firenet count --board .X../..../XX../....
  firelight firenet count --blank 8 --piece bishop --polynomial")]
// A count that is cut short is worth nothing, so it has a time limit only on request.
#[command(mut_arg("time_limit", |arg| arg.default_value("0")))]
pub(super) struct Args {
    #[command(flatten)]
    maps: MapFlags,
    #[command(flatten)]
    style: StyleFlags,
    /// Add the ways to add 0, 1, 2... pieces
    #[arg(long, help_heading = "Output")]
    polynomial: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    pub(super) fn run(self, global: &Global) -> Result<Outcome, Failure> {
        let budget = self.limits.budget(global);
        let counter = Counter::new().budget(budget).polynomial(self.polynomial);
        self.maps.for_each(|Entry { puzzle, labels, .. }| {
            let tally = counter.count(&puzzle).map_err(failure)?;
            match self.style.style() {
                Style::People => describe(&tally, puzzle.piece(), labels.title().as_deref())?,
                Style::Brief => writeln!(Output, "{}", tally.ways())?,
                Style::Json => {
                    let mut record = firenet_record(Output, &puzzle, &labels);
                    record
                        .number("count", tally.count())
                        .text("ways", tally.ways());
                    if let Some(polynomial) = tally.polynomial() {
                        record.texts("polynomial", polynomial);
                    }
                    record.finish()?;
                }
            }
            Ok(Outcome::Answered)
        })
    }
}

/// A count has no unproven form, so running out of time is a limit passed like any other.
fn failure(error: Error) -> Failure {
    let advice = match error.kind() {
        ErrorKind::Stopped if interrupt::requested() => {
            return Failure::new(Outcome::Interrupted, error.to_string());
        }
        ErrorKind::Stopped => "raise --time-limit, or set it to 0",
        _ => "--memory-limit sets the limit",
    };
    Error::too_large(format!("{error}; {advice}")).into()
}

fn describe(tally: &Tally, piece: Piece, title: Option<&str>) -> io::Result<()> {
    if let Some(title) = title {
        write!(Output, "{}: ", printable(title))?;
    }
    let plural = |number: Option<u64>| if number == Some(1) { "" } else { "s" };
    let (count, ways) = (tally.count(), tally.ways());
    let (pieces_s, ways_s) = (plural(Some(count)), plural(ways.to_u64()));
    writeln!(
        Output,
        "{ways} best placement{ways_s} of {count} {piece}{pieces_s}"
    )?;
    if let Some(polynomial) = tally.polynomial() {
        writeln!(Output, "  added  ways")?;
        for (added, ways) in polynomial.iter().enumerate() {
            writeln!(Output, "{added:>7}  {ways}")?;
        }
    }
    Ok(())
}
