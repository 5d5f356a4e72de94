//! `firelight lights analyze`

use super::console::{Output, Pages};
use super::flags::{LimitFlags, Style, StyleFlags};
use super::shape::ShapeFlags;
use super::{Failure, Global, Outcome};
use crate::draw::Drawing;
use crate::format::{JsonLine, write_rules};
use crate::grid::Size;
use crate::lights::{Analysis, Analyzer, Board, Rules};
use std::io::{self, Write};

/// Describe a shape: its nullity, quiet patterns and solvable positions
///
/// A quiet pattern is a way to press buttons that changes no light. --brief prints their number.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  firelight lights analyze --size 5 --patterns --distribution
  firelight lights analyze --size 100000 --json
  firelight lights analyze --board _0_/000/_0_ --states 3")]
pub(super) struct Args {
    #[command(flatten)]
    shape: ShapeFlags,
    #[command(flatten)]
    style: StyleFlags,
    /// Show a basis of the quiet patterns
    #[arg(long, conflicts_with = "brief", help_heading = "Output")]
    patterns: bool,
    /// Count the positions that need 0, 1, 2... presses (at most 2^26 in all)
    #[arg(long, conflicts_with = "brief", help_heading = "Output")]
    distribution: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    pub(super) fn run(self, global: &Global) -> Result<Outcome, Failure> {
        let analyzer = Analyzer::new()
            .budget(self.limits.budget(global))
            .patterns(self.patterns)
            .distribution(self.distribution);
        let (analysis, size, rules, board) = match self.shape.full_size()? {
            Some((size, rules)) => (analyzer.analyze_size(size, &rules)?, size, rules, None),
            None => {
                let shape = self.shape.puzzle()?;
                (
                    analyzer.analyze(&shape)?,
                    shape.board.size(),
                    shape.rules,
                    Some(shape.board),
                )
            }
        };
        match self.style.style() {
            Style::People => Pages::new().print(&Drawing::analysis(size, &rules, &analysis))?,
            Style::Json => write_record(size, board.as_ref(), &rules, &analysis)?,
            Style::Brief => writeln!(Output, "{}", analysis.quiet_patterns())?,
        }
        Ok(Outcome::Answered)
    }
}

fn write_record(
    size: Size,
    board: Option<&Board>,
    rules: &Rules,
    analysis: &Analysis,
) -> io::Result<()> {
    let mut line = JsonLine::about("lights", Output);
    line.text("size", size);
    if let Some(board) = board {
        line.board("board", board);
    }
    write_rules(&mut line, rules);
    line.text("quiet_patterns", analysis.quiet_patterns());
    if let Some(nullity) = analysis.nullity() {
        line.number("nullity", nullity as u64);
    }
    line.text("solvable_one_in", analysis.solvable_one_in());
    if let Some(patterns) = analysis.patterns() {
        line.boards("patterns", patterns);
    }
    if let Some(counts) = analysis.distribution() {
        line.key("distribution")
            .put_list(counts, |line, &count| line.put_number(count));
    }
    line.finish()
}
