//! `firelight verify`

use super::console::{self, Output};
use super::flags::{Style, StyleFlags};
use super::input::Input;
use super::{Failure, Outcome};
use crate::draw::label;
use crate::format::{
    Finding, InputError, JsonLine, Record, Records, Source, UnknownKeys, check_record,
    is_result_key,
};
use std::io::{self, Write};
use std::path::PathBuf;

/// Check result records of either puzzle, without solving
///
/// Each claim is checked by plain replay, with no code from the solvers. Fewest presses, over-limit,
/// counts and forced cells have no short proof, and are reported as not checked. Your own answer
/// needs only the puzzle and a "solution" or a "placement".
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  firelight lights solve --blank 5 --json | firelight verify
  echo '{"board":["..","X."],"placement":[[1,1],[2,2]]}' | firelight verify"#)]
pub(super) struct Args {
    /// Result records, as JSON Lines or one array [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    style: StyleFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<Outcome, Failure> {
        let input = Input::open(self.file.as_deref(), "result records")?;
        let (name, mut unknown_keys) = (input.name(), UnknownKeys::default());
        let mut outcome = None;
        for record in Records::new(Source::new(input)) {
            let record = record.map_err(|error| name.failure(error))?;
            for doubt in unknown_keys.warnings(&record, is_result_key) {
                console::warn(name.report(&doubt));
            }
            let finding = check_record(&record).map_err(|error| name.failure(error))?;
            outcome = outcome.max(Some(match finding {
                Ok(_) => Outcome::Answered,
                Err(_) => Outcome::Fault,
            }));
            match self.style.style() {
                Style::People => write_sentences(&record, &finding)?,
                Style::Json => write_record(&record, &finding)?,
                Style::Brief => writeln!(Output, "{}", verdict(&finding))?,
            }
        }
        outcome.ok_or_else(|| {
            let error = InputError::new("the input is empty: it holds no record");
            name.failure(error.mend("give what solve --json prints"))
        })
    }
}

fn verdict(finding: &Finding) -> &'static str {
    match finding {
        Ok(report) if report.checked.is_empty() => "unchecked",
        Ok(_) => "ok",
        Err(_) => "false",
    }
}

fn write_sentences(record: &Record, finding: &Finding) -> io::Result<()> {
    let id = (record.raw("id")).map_or(String::new(), |id| format!(" ({})", label(&id.label())));
    write!(Output, "line {}{id}:", record.line())?;
    match finding {
        Err(false_claim) => write!(Output, " FALSE: {false_claim}.")?,
        Ok(report) => {
            if !report.checked.is_empty() {
                write!(Output, " ok: {}.", report.checked.join("; "))?;
            }
            if !report.unchecked.is_empty() {
                write!(Output, " Not checked: {}.", report.unchecked.join(", "))?;
            }
        }
    }
    writeln!(Output)
}

fn write_record(record: &Record, finding: &Finding) -> io::Result<()> {
    let mut line = JsonLine::new(Output);
    if let Some(id) = record.raw("id") {
        line.raw("id", &id);
    }
    line.number("line", record.line())
        .text("verdict", verdict(finding));
    match finding {
        Err(false_claim) => line.text("reason", false_claim),
        Ok(report) => {
            if let Some(cost) = report.cost {
                line.number("cost", cost);
            }
            line.texts("checked", &report.checked)
                .texts("unchecked", &report.unchecked)
        }
    };
    line.finish()
}
