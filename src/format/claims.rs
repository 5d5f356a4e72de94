//! Result records read back, for the checker.

use super::{FirenetReader, LightsReader, LightsTask, Reader, Record, Result, Value, status_name};
use crate::count::Count;
use crate::firenet::Line;
use crate::grid::{Cell, limits};
use crate::lights::{Board, Status};
use crate::verify::{self, Report, firenet::List};

/// A record with no `puzzle` key is of Fire Net if it has one of these.
const FIRENET_KEYS: [&str; 6] = ["placement", "cover", "piece", "count", "ways", "polynomial"];
const STATUSES: [Status; 4] = [
    Status::Optimal,
    Status::Unproven,
    Status::OverLimit,
    Status::Unsolvable,
];

/// What the checker says of a well-formed record: its report, or the first false claim.
pub(crate) type Finding = crate::error::Result<Report>;

/// Whether a result record of either puzzle may have `key`.
pub(crate) fn is_result_key(key: &str) -> bool {
    LightsReader::knows_key(key) || FirenetReader::knows_key(key)
}

/// Reads the puzzle and the claims of `record`, and checks them. A record that claims nothing is
/// an input error.
pub(crate) fn check_record(record: &Record) -> Result<Finding> {
    let is_firenet = match record.get("puzzle") {
        Some(name) => name.text()? == "firenet",
        None => FIRENET_KEYS.iter().any(|key| record.get(key).is_some()),
    };
    let (finding, key) = match is_firenet {
        true => (check_firenet(record)?, "placement"),
        false => (check_lights(record)?, "solution"),
    };
    finding.ok_or_else(|| {
        let mend = format!("add a {key:?}, or give what solve --json prints");
        record
            .error("the record claims nothing, so there is nothing to check")
            .mend(mend)
    })
}

/// The value of `key`, if there is one.
fn optional<'a, T>(
    record: &'a Record,
    key: &str,
    read: impl FnOnce(Value<'a>) -> Result<T>,
) -> Result<Option<T>> {
    record.get(key).map(read).transpose()
}

fn optional_list<'a, T>(
    record: &'a Record,
    key: &str,
    read: impl Fn(Value<'a>) -> Result<T>,
) -> Result<Option<Vec<T>>> {
    optional(record, key, |list| list.items()?.map(read).collect())
}

fn check_lights(record: &Record) -> Result<Option<Finding>> {
    let LightsTask {
        puzzle,
        max_presses,
        goal_stated,
    } = LightsReader::default().read_record(record)?;
    // A digit that is too large is a false claim, not bad input, so it must reach the checker.
    let grid = |value: Value<'_>| -> Result<Board> {
        value
            .board(puzzle.states())
            .or_else(|_| value.board(limits::STATES))
    };
    let solution = optional(record, "solution", grid)?;
    let witnesses = optional_list(record, "witnesses", grid)?;
    let all_solutions = optional_list(record, "all_solutions", grid)?;
    let solutions = optional(record, "solutions", Value::count)?;
    let reached = optional(record, "reached", Value::number)?;
    let mut claims = verify::lights::Claims {
        status: optional(record, "status", read_status)?,
        solution: solution.as_ref(),
        presses: optional(record, "presses", Value::number)?,
        lower_bound: optional(record, "lower_bound", Value::number)?,
        solutions: solutions.as_ref(),
        reached: reached.map(|state| u8::try_from(state).unwrap_or(u8::MAX)),
        witnesses: witnesses.as_deref().unwrap_or_default(),
        all_solutions: all_solutions.as_deref(),
        max_presses: None,
    };
    if claims == verify::lights::Claims::default() {
        return Ok(None);
    }
    claims.max_presses = max_presses;
    let finding = verify::lights::check(&puzzle, &claims);
    Ok(Some(finding.map_err(|error| match goal_stated {
        true => error,
        false => crate::Error::false_claim(format!(
            "{error} (the record has no \"goal\", so the default was used)"
        )),
    })))
}

fn read_status(value: Value<'_>) -> Result<Status> {
    let name = value.text()?;
    let status = STATUSES
        .into_iter()
        .find(|&status| status_name(status) == name);
    status.ok_or_else(|| {
        let mend = format!("write one of {}", STATUSES.map(status_name).join(", "));
        value.error(format!("is {}", value.json())).mend(mend)
    })
}

fn check_firenet(record: &Record) -> Result<Option<Finding>> {
    fn once<'a, T: 'a>(items: Vec<T>) -> List<'a, T> {
        Box::new(items.into_iter())
    }
    let puzzle = FirenetReader::default().read_record(record)?;
    let cells = |key| -> Result<Option<List<Cell>>> {
        Ok(optional_list(record, key, Value::cell)?.map(once))
    };
    let ways = optional(record, "ways", Value::count)?;
    let polynomial: Option<Vec<Count>> = optional_list(record, "polynomial", Value::count)?;
    let claims = verify::firenet::Claims {
        count: optional(record, "count", Value::number)?,
        placement: cells("placement")?,
        cover: optional_list(record, "cover", read_line)?.map(once),
        always: cells("always")?,
        never: cells("never")?,
        unique: optional(record, "unique", Value::flag)?,
        ways: ways.as_ref(),
        polynomial: polynomial.as_deref(),
    };
    let finding = verify::firenet::check(&puzzle, claims);
    Ok(Some(finding).filter(|finding| *finding != Ok(Report::default())))
}

fn read_line(value: Value<'_>) -> Result<Line> {
    Ok(Line {
        from: value.member("from")?.cell()?,
        to: value.member("to")?.cell()?,
    })
}
