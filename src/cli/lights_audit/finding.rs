//! What the audit says about one level.

use crate::cli::Outcome;
use crate::cli::console::Output;
use crate::draw::{label, repairs_in_words};
use crate::format::{InputError, JsonLine, RawJson};
use crate::lights::{Audit, Verdict};
use std::fmt;
use std::io::{self, Write};

/// The verdicts as the command gives them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Ok,
    Unsolvable,
    WrongPar,
    Unproven,
    Invalid,
}

impl Kind {
    pub(super) fn name(self) -> &'static str {
        ["ok", "unsolvable", "wrong-par", "unproven", "invalid"][self as usize]
    }

    pub(super) fn outcome(self) -> Outcome {
        match self {
            Self::Ok => Outcome::Answered,
            Self::Unsolvable | Self::WrongPar => Outcome::Fault,
            Self::Unproven => Outcome::Unproven,
            Self::Invalid => Outcome::Refused,
        }
    }
}

/// How a level is known: by its `id`, or else by its number in the pack.
#[derive(Clone)]
pub(super) struct Name {
    pub(super) id: Option<RawJson>,
    pub(super) number: u64,
    pub(super) line: u64,
}

impl Name {
    fn write(&self, key: &str, line: &mut JsonLine<Output>) {
        match &self.id {
            Some(id) => line.raw(key, id),
            None => line.number(key, self.number),
        };
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.id {
            Some(id) => write!(f, "{} (line {})", label(&id.label()), self.line),
            None => write!(f, "level {} (line {})", self.number, self.line),
        }
    }
}

pub(super) enum Found {
    Audited(Box<Audit>),
    /// The budget ran out before even one solution was known.
    OutOfTime,
    Invalid(InputError),
}

pub(super) struct Finding {
    pub(super) name: Name,
    pub(super) par: Option<u64>,
    pub(super) found: Found,
    pub(super) duplicate_of: Option<Name>,
}

impl Finding {
    pub(super) fn kind(&self) -> Kind {
        match &self.found {
            Found::Audited(audit) => match audit.verdict() {
                Verdict::Ok => Kind::Ok,
                Verdict::Unsolvable => Kind::Unsolvable,
                Verdict::WrongPar => Kind::WrongPar,
                Verdict::Unproven => Kind::Unproven,
            },
            Found::OutOfTime => Kind::Unproven,
            Found::Invalid(_) => Kind::Invalid,
        }
    }

    /// A line for each thing that is amiss, and none for a sound level.
    pub(super) fn write_sentences(&self) -> io::Result<()> {
        let (name, kind) = (&self.name, self.kind());
        let detail = match &self.found {
            _ if kind == Kind::Ok => None,
            Found::Invalid(error) => Some(label(error.cause())),
            Found::OutOfTime => Some("the search ended before it found a solution".into()),
            Found::Audited(audit) => Some(self.explain(audit)),
        };
        if let Some(detail) = detail {
            writeln!(Output, "{name}: {}: {detail}", kind.name())?;
        }
        match &self.duplicate_of {
            Some(first) => writeln!(Output, "{name}: duplicate of {first}"),
            None => Ok(()),
        }
    }

    fn explain(&self, audit: &Audit) -> String {
        let stated = (self.par).map_or(String::new(), |par| format!("par is {par}, and "));
        match (audit.answer().lower_bound(), audit.answer().presses()) {
            (Some(least), Some(most)) if least == most => {
                format!("{stated}the fewest presses are {most}")
            }
            (Some(least), Some(most)) => {
                format!("{stated}the fewest presses lie in {least}..{most}")
            }
            _ => audit
                .repairs()
                .map_or("no presses reach the goal".into(), repairs_in_words),
        }
    }

    pub(super) fn write_record(&self) -> io::Result<()> {
        let mut line = JsonLine::about("lights", Output);
        self.name.write("id", &mut line);
        line.number("line", self.name.line)
            .text("verdict", self.kind().name());
        if let Some(par) = self.par {
            line.number("par", par);
        }
        if let Found::Audited(audit) = &self.found {
            let answer = audit.answer();
            if let Some(presses) = answer.presses() {
                line.number("presses", presses);
            }
            if let Some(bound) = answer
                .lower_bound()
                .filter(|&bound| Some(bound) != answer.presses())
            {
                line.number("lower_bound", bound);
            }
            if let Some(repairs) = audit.repairs() {
                line.cells("repairs", repairs.iter().copied());
            }
        }
        if let Found::Invalid(error) = &self.found {
            line.text("reason", error.cause());
        }
        if let Some(first) = &self.duplicate_of {
            first.write("duplicate_of", &mut line);
        }
        line.finish()
    }
}
