//! What the audit says about the whole pack.

use super::finding::{Finding, Kind};
use crate::cli::Outcome;
use crate::draw::counted;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Default)]
pub(super) struct Summary {
    pub(super) levels: u64,
    kinds: BTreeMap<Kind, u64>,
    duplicates: u64,
    pub(super) saw_a_par: bool,
    /// The pars that were confirmed or refuted.
    pars_checked: u64,
    pub(super) interrupted: bool,
}

impl Summary {
    pub(super) fn add(&mut self, finding: &Finding) {
        let settled = matches!(finding.kind(), Kind::Ok | Kind::WrongPar | Kind::Unsolvable);
        self.levels += 1;
        *self.kinds.entry(finding.kind()).or_default() += 1;
        self.duplicates += u64::from(finding.duplicate_of.is_some());
        self.saw_a_par |= finding.par.is_some();
        self.pars_checked += u64::from(settled && finding.par.is_some());
    }

    pub(super) fn outcome(&self) -> Outcome {
        let least = if self.interrupted {
            Outcome::Interrupted
        } else {
            Outcome::Answered
        };
        self.kinds
            .keys()
            .map(|kind| kind.outcome())
            .fold(least, Outcome::max)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds: Vec<_> = (self.kinds.iter())
            .map(|(kind, count)| format!("{count} {}", kind.name()))
            .collect();
        let (levels, kinds) = (counted(self.levels, "level"), kinds.join(", "));
        let (duplicates, pars) = (
            counted(self.duplicates, "duplicate"),
            counted(self.pars_checked, "par"),
        );
        write!(f, "{levels}: {kinds}; {duplicates}; {pars} checked.")
    }
}
