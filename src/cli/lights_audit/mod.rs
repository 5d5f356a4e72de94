//! `firelight lights audit`

mod finding;
mod summary;

use super::console::{self, Output};
use super::flags::{LimitFlags, RuleFlags, StateSymbolsFlag, Style, StyleFlags};
use super::input::Input;
use super::{Failure, Global, Outcome, interrupt};
use crate::error::ErrorKind;
use crate::format::{InputError, LightsReader, Pack, PackLevel};
use crate::lights::Auditor;
use finding::{Finding, Found, Name};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use summary::Summary;

/// Check a level pack for unsolvable levels, wrong pars and duplicates
///
/// A pack is puzzle records in JSON, or CSV or TSV with their keys as headers: board, and any of id,
/// par, states, goal, rule, wrap and buttons. No goal is assumed: the levels or --goal must give one.
/// A duplicate is a warning, not a fault.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  firelight lights audit levels.csv --goal off
  firelight lights audit levels.json --par-key moves --json")]
#[command(mut_arg("goal", |goal| goal.help("on, off, a digit, same (any one state) or a board, for levels that state none")))]
pub(super) struct Args {
    /// The levels [default: standard input]
    pack: Option<PathBuf>,
    /// The key or column that holds the par
    #[arg(
        long,
        value_name = "NAME",
        default_value = "par",
        help_heading = "Input"
    )]
    par_key: String,
    #[command(flatten)]
    symbols: StateSymbolsFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    style: StyleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    pub(super) fn run(self, global: &Global) -> Result<Outcome, Failure> {
        let input = Input::open(self.pack.as_deref(), "a level pack")?;
        let (name, style) = (input.name(), self.style.style());
        let reader = LightsReader {
            rules: self.rules.stated(),
            symbols: self.symbols.symbols(),
            ..LightsReader::default()
        };
        let mut pack =
            Pack::new(input, reader, &self.par_key).map_err(|error| name.failure(error))?;
        let mut run = Run::new(Auditor::new().budget(self.limits.budget(global)));
        while !interrupt::requested() {
            let level = pack.next();
            for doubt in pack.take_warnings() {
                console::warn(name.report(&doubt));
            }
            let Some(level) = level.map_err(|error| name.failure(error))? else {
                break;
            };
            let finding = run.examine(level);
            if let Found::Invalid(error) = &finding.found {
                console::error(name.report(error));
            }
            match style {
                Style::People => finding.write_sentences()?,
                Style::Json => finding.write_record()?,
                Style::Brief => writeln!(Output, "{}", finding.kind().name())?,
            }
        }
        if interrupt::requested() {
            console::note("stopped by Ctrl-C; any further levels were not read");
            run.summary.interrupted = true;
        } else if !run.summary.saw_a_par {
            console::note(format!(
                "no level has a {:?}; --par-key names another key",
                self.par_key
            ));
        }
        match style {
            Style::People => writeln!(Output, "{}", run.summary)?,
            Style::Json | Style::Brief => console::note(&run.summary),
        }
        Ok(run.summary.outcome())
    }
}

struct Run {
    auditor: Auditor,
    audited: usize,
    /// The levels that are no duplicates, by the auditor's count.
    originals: BTreeMap<usize, Name>,
    summary: Summary,
}

impl Run {
    fn new(auditor: Auditor) -> Self {
        Self {
            auditor,
            audited: 0,
            originals: BTreeMap::new(),
            summary: Summary::default(),
        }
    }

    fn examine(&mut self, level: PackLevel) -> Finding {
        let PackLevel {
            id,
            line,
            par,
            puzzle,
        } = level;
        let name = Name {
            id,
            number: self.summary.levels + 1,
            line,
        };
        let found = match puzzle.map(|puzzle| self.auditor.audit(&puzzle, par)) {
            Ok(Ok(audit)) => Found::Audited(Box::new(audit)),
            Ok(Err(error)) if error.kind() == ErrorKind::Stopped => Found::OutOfTime,
            Ok(Err(error)) => Found::Invalid(InputError::from(error).at(line, 1)),
            Err(error) => Found::Invalid(error),
        };
        let mut duplicate_of = None;
        if let Found::Audited(audit) = &found {
            match audit.duplicate_of() {
                Some(first) => duplicate_of = self.originals.get(&first).cloned(),
                None => drop(self.originals.insert(self.audited, name.clone())),
            }
            self.audited += 1;
        }
        let finding = Finding {
            name,
            par,
            found,
            duplicate_of,
        };
        self.summary.add(&finding);
        finding
    }
}
