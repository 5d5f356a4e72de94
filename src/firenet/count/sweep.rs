//! Plans every part, refuses what will not fit, then sweeps the parts and multiplies their counts.

use super::net::Net;
use super::plan::{Plan, Step, Walker};
use super::table::{Layout, Table};
use crate::budget::Meter;
use crate::error::{Error, Result};
use num_bigint::BigUint;

/// The words of arithmetic between two looks at the budget.
const WORDS_PER_LOOK: f64 = 4e6;
const MIB: f64 = (1 << 20) as f64;

/// The placements that fill every covering line of `net`.
pub(super) fn best_placements(net: &Net, meter: &Meter) -> Result<BigUint> {
    let mut sweeper = Sweeper::new(net, false, meter);
    let mut factors = Vec::new();
    for part in sweeper.plan()? {
        factors.extend(sweeper.sweep(&part)?);
    }
    // Pairing keeps the factors of each product alike in length, where multiplication is fastest.
    while factors.len() > 1 {
        sweeper.watch.look()?;
        factors = factors
            .chunks(2)
            .map(|pair| pair.iter().product())
            .collect();
    }
    Ok(factors.into_iter().product())
}

/// The placements of 0, 1, 2... pieces on `net`.
pub(super) fn polynomial(net: &Net, meter: &Meter) -> Result<Vec<BigUint>> {
    let mut sweeper = Sweeper::new(net, true, meter);
    let parts = sweeper.plan()?;
    let (mut terms, mut bits, mut product_costs) = (1.0, 0.0, Vec::new());
    for part in &parts {
        bits += part.bits;
        product_costs.push(terms * (bits / 64.0 + 1.0) * part.layout.entry_words());
        terms += (part.layout.terms - 1) as f64;
    }
    // A product is built beside the one before it.
    check_memory(2.0 * terms * bits / 8.0, meter, || {
        format!("its polynomial has {terms} long terms")
    })?;
    sweeper.watch.total += product_costs.iter().sum::<f64>();
    let mut product = vec![BigUint::from(1u8)];
    for (part, cost) in parts.iter().zip(product_costs) {
        let factor = sweeper.sweep(part)?;
        let mut next = vec![BigUint::ZERO; product.len() + factor.len() - 1];
        for (pieces, ways) in factor.iter().enumerate() {
            for (sum, earlier) in next[pieces..].iter_mut().zip(&product) {
                *sum += earlier * ways;
            }
            sweeper.watch.spend(cost / factor.len() as f64)?;
        }
        product = next;
    }
    Ok(product)
}

/// A connected part, ready to sweep.
struct Part {
    plan: Plan,
    layout: Layout,
    /// No count in this part has more bits.
    bits: f64,
}

struct Sweeper<'a> {
    net: &'a Net,
    walker: Walker<'a>,
    /// Whether placements of every size are counted, or only the best.
    every_size: bool,
    watch: Watch<'a>,
}

impl<'a> Sweeper<'a> {
    fn new(net: &'a Net, every_size: bool, meter: &'a Meter) -> Self {
        let watch = Watch {
            meter,
            total: 0.0,
            done: 0.0,
            next_look: 0.0,
        };
        Self {
            net,
            walker: Walker::new(net),
            every_size,
            watch,
        }
    }

    fn plan(&mut self) -> Result<Vec<Part>> {
        let net = self.net;
        net.parts().map(|lines| self.plan_part(&lines)).collect()
    }

    fn plan_part(&mut self, lines: &[u32]) -> Result<Part> {
        // Every piece stands on a covering line, which is empty or has it on one of its cells.
        let covering = || lines.iter().filter(|&&line| self.net.is_covering(line));
        let choices = covering().map(|&line| self.net.crossing(line).len() as f64 + 1.0);
        let bits: f64 = choices.map(f64::log2).sum();
        let layout = Layout {
            terms: if self.every_size {
                covering().count() + 1
            } else {
                1
            },
            // The extra bit absorbs the rounding of the logarithms.
            words: (bits as usize + 1) / 64 + 1,
        };
        let plan = self.walker.plan(lines);
        let bytes = (plan.width as f64).exp2() * layout.entry_words() * 8.0;
        check_memory(bytes, self.watch.meter, || {
            format!(
                "the best sweep found has {} lines of fire open at once",
                plan.width
            )
        })?;
        self.watch.total += plan.entries * layout.entry_words();
        Ok(Part { plan, layout, bits })
    }

    fn sweep(&mut self, part: &Part) -> Result<Vec<BigUint>> {
        let mut table = Table::new(part.layout, part.plan.width);
        let mut steps = Vec::new();
        for &line in &part.plan.order {
            self.walker.finish(line, |step| steps.push(step));
            for step in steps.drain(..) {
                match step {
                    Step::Open(line) => table.open(line),
                    Step::Cross(line, other) => table.cross([line, other]),
                    Step::Close(line) => {
                        table.close(line, !self.every_size && self.net.is_covering(line))
                    }
                }
                self.watch.spend(table.len() as f64)?;
            }
        }
        Ok(table.into_counts())
    }
}

/// Reports progress and heeds the budget. Work is measured in words of arithmetic.
struct Watch<'a> {
    meter: &'a Meter,
    total: f64,
    done: f64,
    next_look: f64,
}

impl Watch<'_> {
    fn spend(&mut self, words: f64) -> Result<()> {
        self.done += words;
        if self.done < self.next_look {
            return Ok(());
        }
        self.next_look = self.done + WORDS_PER_LOOK;
        self.look()
    }

    fn look(&self) -> Result<()> {
        if self.meter.expired() {
            return Err(Error::stopped("stopped before the count was finished"));
        }
        self.meter.report((self.done / self.total).min(1.0), None);
        Ok(())
    }
}

fn check_memory(bytes: f64, meter: &Meter, cause: impl Fn() -> String) -> Result<()> {
    let limit = meter.memory_limit().min(isize::MAX as usize) as f64;
    if bytes <= limit {
        return Ok(());
    }
    let need = match (bytes / MIB).ceil() {
        mebibytes @ ..1e9 => format!("about {mebibytes} MiB"),
        _ => "more than any machine has".into(),
    };
    Err(Error::too_large(format!(
        "the map is too large to count within the memory limit of {} MiB: {}, which needs {need}",
        (limit / MIB).floor(),
        cause()
    )))
}
