//! Finding the order of a chase (zero forcing).
//!
//! An equation with one open unknown, whose factor has an inverse, forces that unknown. When no
//! equation does, one unknown is declared free, which lets the forcing go on. On a grid the free
//! unknowns come to about one row.

use super::chase::Chase;
use super::sparse::{Entry, Sparse};
use crate::algebra::Modulus;
use std::collections::VecDeque;

pub(super) struct Planner {
    by_unknown: Sparse,
    by_equation: Sparse,
    modulus: Modulus,
    reached_unknowns: Vec<bool>,
    reached_equations: Vec<bool>,
    is_open: Vec<bool>,
    /// For each equation, how many of its unknowns are open.
    open_count: Vec<u32>,
    has_forced: Vec<bool>,
    /// Equations that came down to one open unknown, and to two.
    with_one: VecDeque<u32>,
    with_two: VecDeque<u32>,
    /// Each unknown's number within its block.
    local: Vec<u32>,
}

impl Planner {
    pub(super) fn new(by_unknown: Sparse, equations: usize, modulus: Modulus) -> Self {
        let (by_equation, unknowns) = (by_unknown.transposed(equations), by_unknown.rows());
        Self {
            open_count: (0..equations)
                .map(|row| by_equation.row(row).len() as u32)
                .collect(),
            by_unknown,
            by_equation,
            modulus,
            reached_unknowns: vec![false; unknowns],
            reached_equations: vec![false; equations],
            is_open: vec![true; unknowns],
            has_forced: vec![false; equations],
            with_one: VecDeque::new(),
            with_two: VecDeque::new(),
            local: vec![0; unknowns],
        }
    }

    pub(super) fn unknowns(&self) -> usize {
        self.by_unknown.rows()
    }

    /// Whether an equation has no unknown: a light that no button changes.
    pub(super) fn is_stuck(&self, equation: usize) -> bool {
        self.by_equation.row(equation).is_empty()
    }

    /// Plans the block of all that is connected to `start`, unless an earlier block holds it.
    pub(super) fn plan_block(&mut self, start: usize) -> Option<Chase> {
        if self.reached_unknowns[start] {
            return None;
        }
        let equations = self.connected_equations(start);
        equations
            .iter()
            .for_each(|&equation| self.enqueue(equation));
        let (mut free, mut forced) = (Vec::new(), Vec::new());
        let mut in_order = equations.iter().copied().peekable();
        loop {
            self.force_all(&mut forced);
            while self
                .with_two
                .front()
                .is_some_and(|&e| self.open_count[e as usize] != 2)
            {
                self.with_two.pop_front();
            }
            while in_order
                .next_if(|&e| self.open_count[e as usize] == 0)
                .is_some()
            {}
            let Some(&stalled) = self.with_two.front().or(in_order.peek()) else {
                break;
            };
            let open = self.open_entries(stalled).map(Entry::place);
            let busiest =
                open.min_by_key(|&unknown| std::cmp::Reverse(self.by_unknown.row(unknown).len()))?;
            free.push(busiest as u32);
            self.close(busiest);
        }
        if equations.is_empty() {
            free.push(start as u32);
        }
        Some(self.chase(free, &forced, &equations))
    }

    fn connected_equations(&mut self, start: usize) -> Vec<u32> {
        let (mut equations, mut waiting) = (Vec::new(), vec![start]);
        self.reached_unknowns[start] = true;
        while let Some(unknown) = waiting.pop() {
            for equation in self
                .by_unknown
                .row(unknown)
                .iter()
                .map(|entry| entry.place())
            {
                if !std::mem::replace(&mut self.reached_equations[equation], true) {
                    equations.push(equation as u32);
                    let others = self
                        .by_equation
                        .row(equation)
                        .iter()
                        .map(|entry| entry.place());
                    waiting.extend(others.filter(|&other| {
                        !std::mem::replace(&mut self.reached_unknowns[other], true)
                    }));
                }
            }
        }
        equations.sort_unstable();
        equations
    }

    /// Appends each equation that forces an unknown, with its entry for that unknown.
    fn force_all(&mut self, forced: &mut Vec<(u32, Entry)>) {
        while let Some(equation) = self.with_one.pop_front() {
            let last_open = self.open_entries(equation).next();
            if let Some(entry) = last_open.filter(|entry| self.modulus.divisor(entry.digit()) == 1)
            {
                forced.push((equation, entry));
                self.has_forced[equation as usize] = true;
                self.close(entry.place());
            }
        }
    }

    fn open_entries(&self, equation: u32) -> impl Iterator<Item = Entry> + '_ {
        let entries = self.by_equation.row(equation as usize).iter().copied();
        entries.filter(|entry| self.is_open[entry.place()])
    }

    fn close(&mut self, unknown: usize) {
        self.is_open[unknown] = false;
        for place in 0..self.by_unknown.row(unknown).len() {
            let equation = self.by_unknown.row(unknown)[place].place();
            self.open_count[equation] -= 1;
            self.enqueue(equation as u32);
        }
    }

    fn enqueue(&mut self, equation: u32) {
        match self.open_count[equation as usize] {
            1 => self.with_one.push_back(equation),
            2 => self.with_two.push_back(equation),
            _ => {}
        }
    }

    /// Numbers the block's unknowns and equations in the order in which the chase meets them.
    fn chase(&mut self, free: Vec<u32>, forced: &[(u32, Entry)], all_equations: &[u32]) -> Chase {
        let mut unknowns = free;
        unknowns.extend(forced.iter().map(|(_, entry)| entry.place() as u32));
        for (local, &unknown) in (0..).zip(&unknowns) {
            self.local[unknown as usize] = local;
        }
        let checks = all_equations
            .iter()
            .copied()
            .filter(|&e| !self.has_forced[e as usize]);
        let equations: Vec<u32> = forced
            .iter()
            .map(|&(equation, _)| equation)
            .chain(checks)
            .collect();
        let mut terms = Sparse::new();
        for (step, &equation) in equations.iter().enumerate() {
            let own = forced.get(step).map(|(_, entry)| entry.place());
            let others = self
                .by_equation
                .row(equation as usize)
                .iter()
                .filter(|entry| Some(entry.place()) != own);
            terms.push_row(
                others.map(|entry| Entry::new(self.local[entry.place()] as usize, entry.digit())),
            );
        }
        let inverses = forced
            .iter()
            .map(|(_, entry)| self.modulus.normaliser(entry.digit()))
            .collect();
        Chase {
            unknowns,
            equations,
            terms,
            inverses,
            modulus: self.modulus,
        }
    }
}
