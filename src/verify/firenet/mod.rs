//! Checks the claims of a Fire Net answer.

mod replay;

#[cfg(test)]
mod tests;

use super::{Report, require};
use crate::count::Count;
use crate::error::Result;
use crate::grid::{Bits, Cell};
use crate::puzzle::firenet::{Answer, Line, Puzzle, Tile};

/// Checks `answer` against `puzzle` by plain replay, with no code from the solver.
///
/// The placement must be legal, and the cover must prove that none is larger. Forced cells have no
/// short proof, and are only checked for contradictions. It takes time linear in the cells.
///
/// ```
/// use firelight::firenet::{self, Piece, Puzzle};
///
/// let puzzle = Puzzle::new(".X./...".parse()?, Piece::Rook)?;
/// let answer = firenet::solve(&puzzle)?;
/// assert!(firenet::verify(&puzzle, &answer).is_ok());
///
/// let another = Puzzle::new(".../...".parse()?, Piece::Rook)?;
/// assert!(firenet::verify(&another, &answer).is_err());
/// # Ok::<(), firelight::Error>(())
/// ```
///
/// # Errors
/// [`ErrorKind::FalseClaim`](crate::ErrorKind::FalseClaim), which names the first false claim.
pub fn verify(puzzle: &Puzzle, answer: &Answer) -> Result<()> {
    let forced = answer.forced();
    let claims = Claims {
        count: Some(answer.count()),
        placement: Some(Box::new(answer.placement())),
        cover: Some(Box::new(answer.cover())),
        always: forced.map(|forced| Box::new(forced.always()) as List<Cell>),
        never: forced.map(|forced| Box::new(forced.never()) as List<Cell>),
        unique: forced.map(|forced| forced.is_unique()),
        ..Claims::default()
    };
    check(puzzle, claims).map(drop)
}

/// Read once, so that the long lists of a large answer need no copy.
pub(crate) type List<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// What an answer says. A user's own may leave out any part.
#[derive(Default)]
pub(crate) struct Claims<'a> {
    pub(crate) count: Option<u64>,
    pub(crate) placement: Option<List<'a, Cell>>,
    pub(crate) cover: Option<List<'a, Line>>,
    pub(crate) always: Option<List<'a, Cell>>,
    pub(crate) never: Option<List<'a, Cell>>,
    pub(crate) unique: Option<bool>,
    pub(crate) ways: Option<&'a Count>,
    pub(crate) polynomial: Option<&'a [Count]>,
}

/// Finds the first false claim. A claim whose proof is missing counts as false.
pub(crate) fn check(puzzle: &Puzzle, mut claims: Claims) -> Result<Report> {
    let mut report = Report::default();
    let placed = replay::tiles(puzzle, Tile::Placed).count() as u64;
    let pieces = check_placement(puzzle, &mut claims, &mut report)?;
    match (claims.cover.take(), report.cost) {
        (Some(lines), Some(count)) => {
            replay::cover(puzzle, lines, count - placed)?;
            report
                .checked
                .push("the cover proves that none is larger".into());
        }
        (_, count) if count.or(claims.count).is_some() => report.unchecked.push("most pieces"),
        _ => {}
    }
    check_forced(puzzle, pieces.as_ref(), &mut claims, &mut report)?;
    check_counts(placed, &claims, &mut report)?;
    Ok(report)
}

fn check_placement(
    puzzle: &Puzzle,
    claims: &mut Claims,
    report: &mut Report,
) -> Result<Option<Bits>> {
    let Some(cells) = claims.placement.take() else {
        // The records of `firenet count` have a count and no placement.
        let counts_ways = claims.ways.is_some() || claims.polynomial.is_some();
        require!(
            claims.cover.is_none() && (claims.count.is_none() || counts_ways),
            "the placement that the answer speaks of is missing"
        );
        return Ok(None);
    };
    let pieces = replay::cell_set(puzzle, cells, "placement", &[Tile::Open, Tile::Placed])?;
    replay::placement(puzzle, &pieces)?;
    let found = pieces.ones().count() as u64;
    if let Some(count) = claims.count {
        require!(
            count == found,
            "count is {count}, but the placement has {found}"
        );
    }
    let noun = if found == 1 { "piece" } else { "pieces" };
    (report.checked).push(format!("the placement of {found} {noun} is legal"));
    report.cost = Some(found);
    Ok(Some(pieces))
}

/// The forced cells must agree with each other, and with the one best placement that is known.
fn check_forced(
    puzzle: &Puzzle,
    pieces: Option<&Bits>,
    claims: &mut Claims,
    report: &mut Report,
) -> Result<()> {
    if claims.always.is_none() && claims.never.is_none() && claims.unique.is_none() {
        return Ok(());
    }
    let set = |cells: Option<List<Cell>>, key| {
        (cells.map(|cells| replay::cell_set(puzzle, cells, key, &[Tile::Open]))).transpose()
    };
    let always = set(claims.always.take(), "always")?;
    let never = set(claims.never.take(), "never")?;
    let mut all_forced = always.is_some() && never.is_some();
    for cell in replay::tiles(puzzle, Tile::Open) {
        let at = puzzle.map().size().index(cell);
        let [held, always, never] =
            [pieces, always.as_ref(), never.as_ref()].map(|set| set.map(|set| set.get(at)));
        let fault = match (held, always, never) {
            (_, Some(true), Some(true)) => Some("is in both always and never"),
            (Some(false), Some(true), _) => Some("is in always, but not in the placement"),
            (Some(true), _, Some(true)) => Some("is in never, but also in the placement"),
            (_, Some(false), Some(false))
            | (Some(true), Some(false), _)
            | (Some(false), _, Some(false)) => {
                all_forced = false;
                (claims.unique == Some(true)).then_some("is not forced, but unique is true")
            }
            _ => None,
        };
        require!(fault.is_none(), "{cell} {}", fault.unwrap_or_default());
    }
    require!(
        !(all_forced && claims.unique == Some(false)),
        "unique is false, but every open cell is forced"
    );
    report.unchecked.push("forced cells");
    Ok(())
}

/// The counts must agree with each other.
fn check_counts(placed: u64, claims: &Claims, report: &mut Report) -> Result<()> {
    let (zero, one) = (Count::from(0), Count::from(1));
    if let Some(ways) = claims.ways {
        require!(
            *ways != zero,
            "ways is 0, but every map has a best placement"
        );
        require!(
            claims.unique.is_none_or(|unique| unique == (*ways == one)),
            "ways is {ways}, which contradicts unique"
        );
        report.unchecked.push("ways");
    }
    if let Some(polynomial) = claims.polynomial {
        require!(
            polynomial.first() == Some(&one) && !polynomial.contains(&zero),
            "the polynomial must start with 1 and hold no 0"
        );
        require!(
            claims
                .ways
                .is_none_or(|ways| polynomial.last() == Some(ways)),
            "the polynomial does not end with ways"
        );
        let most = placed + polynomial.len() as u64 - 1;
        require!(
            claims
                .count
                .or(report.cost)
                .is_none_or(|count| count == most),
            "the polynomial ends at a count of {most}, which contradicts count"
        );
        report.unchecked.push("the polynomial");
    }
    Ok(())
}
