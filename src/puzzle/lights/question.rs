use super::{Board, Buttons, Rule};
use crate::error::{Error, Result};
use crate::grid::{Size, limits};

/// The position to reach.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Every light 1. Only for two states.
    On,
    /// Every light 0.
    Off,
    /// Every light in this state.
    All(u8),
    /// Every light in one state, whichever is cheapest.
    Same,
    /// This board, which has the size and the holes of the puzzle's board.
    Board(Board),
}

/// All that defines a game, apart from its board. [`Puzzle::new`] checks that it has a meaning.
///
/// The default is the classic game: two states, the plus rule, no wrapping. The default goal is
/// [`Goal::On`] with two states and [`Goal::Off`] with more.
///
/// ```
/// use firelight::lights::{Goal, Rule, Rules};
///
/// let rules = Rules::new().states(3).rule(Rule::Box).wrap(true).goal(Goal::Same);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Rules {
    pub(crate) states: u8,
    pub(crate) goal: Option<Goal>,
    pub(crate) rule: Rule,
    pub(crate) wrap: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new()
    }
}

impl Rules {
    /// The classic game.
    pub fn new() -> Self {
        Self {
            states: 2,
            goal: None,
            rule: Rule::Plus,
            wrap: false,
        }
    }

    /// The number of states of a light, from 2 to 36. A press adds 1, modulo this number.
    pub fn states(mut self, states: u8) -> Self {
        self.states = states;
        self
    }

    /// The position to reach.
    pub fn goal(mut self, goal: Goal) -> Self {
        self.goal = Some(goal);
        self
    }

    /// Which lights a press reaches.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rule = rule;
        self
    }

    /// Whether the edges join as a torus. A light that one press then reaches twice changes once.
    pub fn wrap(mut self, wrap: bool) -> Self {
        self.wrap = wrap;
        self
    }

    pub(crate) fn goal_or_default(&self) -> &Goal {
        match &self.goal {
            Some(goal) => goal,
            None if self.states == 2 => &Goal::On,
            None => &Goal::Off,
        }
    }

    /// The checks that need no board.
    pub(crate) fn check(&self) -> Result<()> {
        let states = self.states;
        let fault = match self.goal_or_default() {
            _ if !(2..=limits::STATES).contains(&states) => {
                format!("a light has 2 to 36 states, not {states}")
            }
            _ if self.wrap && matches!(self.rule, Rule::Buttons(_)) => {
                "wrap has no meaning with buttons, whose wiring is already listed in full".into()
            }
            Goal::On if states != 2 => format!(
                "the goal \"on\" has no meaning with {states} states: give a digit, \"off\" or \"same\""
            ),
            Goal::All(state) if *state >= states => {
                format!(
                    "the goal is {state}, but the states are 0 to {}",
                    states - 1
                )
            }
            Goal::Board(goal) => return check_digits(goal, "goal", states),
            _ => return Ok(()),
        };
        Err(Error::invalid(fault))
    }
}

/// A board with its [`Rules`].
///
/// ```
/// use firelight::lights::{Goal, Puzzle, Rules};
///
/// let puzzle = Puzzle::new("010/111/010".parse()?, Rules::new().goal(Goal::Off))?;
/// assert_eq!(puzzle.states(), 2);
/// # Ok::<(), firelight::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) board: Board,
    /// The goal is always filled in.
    pub(crate) rules: Rules,
}

impl Puzzle {
    /// The puzzle of taking `board` to the goal of `rules`.
    ///
    /// # Errors
    /// The rules have no meaning, a digit is not a state, a goal board has another shape, or a
    /// button names a hole or a missing light.
    pub fn new(board: Board, mut rules: Rules) -> Result<Self> {
        rules.check()?;
        check_digits(&board, "board", rules.states)?;
        if let Some(Goal::Board(goal)) = &rules.goal {
            check_same_shape(&board, goal)?;
        }
        if let Rule::Buttons(buttons) = &rules.rule {
            check_wiring(&board, buttons)?;
        }
        if rules.goal.is_none() {
            rules.goal = Some(rules.goal_or_default().clone());
        }
        Ok(Self { board, rules })
    }

    /// The lights as they stand.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules, to make another puzzle of the same game.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of states of a light.
    pub fn states(&self) -> u8 {
        self.rules.states
    }

    /// The position to reach.
    pub fn goal(&self) -> &Goal {
        self.rules.goal_or_default()
    }

    /// Which lights a press reaches.
    pub fn rule(&self) -> &Rule {
        &self.rules.rule
    }

    /// Whether the edges join as a torus.
    pub fn wraps(&self) -> bool {
        self.rules.wrap
    }

    /// The shape of a solution: that of the board, or one row with [`Rule::Buttons`].
    pub(crate) fn button_size(&self) -> Size {
        match self.rule() {
            Rule::Buttons(buttons) => Size::new(1, buttons.lists().len())
                .expect("the number of buttons was checked with the wiring"),
            _ => self.board.size(),
        }
    }
}

fn check_digits(board: &Board, what: &str, states: u8) -> Result<()> {
    board
        .first_digit_outside(states)
        .map_or(Ok(()), |(cell, digit)| {
            Err(Error::invalid(format!(
                "{cell} of the {what} holds {digit}, but the states are 0 to {}",
                states - 1
            )))
        })
}

fn check_same_shape(board: &Board, goal: &Board) -> Result<()> {
    let (size, goal_size) = (board.size(), goal.size());
    if size != goal_size {
        return Err(Error::invalid(format!(
            "the goal is {goal_size}, but the board is {size}"
        )));
    }
    if board.holes() != goal.holes()
        && let Some(index) = (0..size.area()).find(|&i| board.is_hole(i) != goal.is_hole(i))
    {
        let cell = size.cell(index);
        return Err(Error::invalid(format!(
            "{cell} is a hole in only one of the board and the goal"
        )));
    }
    Ok(())
}

fn check_wiring(board: &Board, buttons: &Buttons) -> Result<()> {
    Size::new(1, buttons.lists().len())?;
    let cells = board.size().area();
    for (lights, button) in buttons.iter().zip(1..) {
        if let Some(&light) = lights
            .iter()
            .find(|&&light| light >= cells || board.is_hole(light))
        {
            let number = light as u128 + 1;
            let fault = match light < cells {
                true => "which is a hole".into(),
                false => format!("but the board has only {cells} cells"),
            };
            return Err(Error::invalid(format!(
                "button {button} names light {number}, {fault}"
            )));
        }
    }
    Ok(())
}
