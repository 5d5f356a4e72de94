//! The rules of a lights game, as far as flags or a record state them.

use super::StatedButtons;
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::lights::{Board, Goal, Rule, Rules};

/// Each part is `None` where nothing was said.
#[derive(Clone, Debug, Default)]
pub(crate) struct StatedRules {
    pub(crate) states: Option<u8>,
    pub(crate) goal: Option<Goal>,
    pub(crate) rule: Option<Rule>,
    pub(crate) wrap: Option<bool>,
    pub(crate) buttons: Option<StatedButtons>,
}

impl StatedRules {
    /// The rules for a board of `size`, with defaults for what was not said.
    pub(crate) fn rules(&self, size: Size) -> Result<Rules> {
        let mut rules = Rules::new().wrap(self.wrap.unwrap_or(false));
        rules.states = self.states.unwrap_or(rules.states);
        rules.goal.clone_from(&self.goal);
        rules.rule = match &self.buttons {
            Some(buttons) => Rule::Buttons(buttons.resolve(size.area(), rules.states)?),
            None => self.rule.clone().unwrap_or_default(),
        };
        rules.check()?;
        Ok(rules)
    }
}

/// Reads `on`, `off`, `same`, a digit, or a board in the standard form.
pub(crate) fn parse_goal(text: &str) -> Result<Goal> {
    let text = text.trim().to_ascii_lowercase();
    let board: Board = match text.as_str() {
        "on" => return Ok(Goal::On),
        "off" => return Ok(Goal::Off),
        "same" => return Ok(Goal::Same),
        rows => rows
            .parse()
            .map_err(|error| Error::invalid(format!("in the goal, {error}")))?,
    };
    Ok(match board.size().area() {
        1 if !board.is_hole(0) => Goal::All(board.digit(0)),
        _ => Goal::Board(board),
    })
}
