//! The Markdown report.

use crate::peers::Found;
use crate::program::Cost;

const MIB: f64 = (1 << 20) as f64;

/// What firelight cost at its best SIMD level and, if measured, with AVX2 and with portable code.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub best: Cost,
    levels: Option<[Cost; 2]>,
}

impl From<Cost> for Figure {
    fn from(best: Cost) -> Self {
        Self { best, levels: None }
    }
}

impl Figure {
    pub fn with_levels(mut self, avx2: Cost, portable: Cost) -> Self {
        self.levels = Some([avx2, portable]);
        self
    }
}

/// A line of the table. Its ratio and its verdict are those of the best level.
#[derive(Debug, Default)]
#[must_use = "a row shows nothing until it is printed"]
pub struct Row {
    task: String,
    figures: [String; 3],
    peer: String,
    ratio: String,
    target: String,
    verdict: String,
    /// What a target is compared with, and its unit.
    judged: Option<(f64, &'static str)>,
}

impl Row {
    /// A row of wall times.
    pub fn time(task: &str, figure: impl Into<Figure>) -> Self {
        let figure = figure.into();
        Self::of(task, figure, |cost| show_seconds(cost.seconds)).judge(figure.best.seconds, " s")
    }

    /// A row of peak memory. Its target is in MiB.
    pub fn memory(task: &str, figure: impl Into<Figure>) -> Self {
        let figure = figure.into();
        let show = |cost: Cost| format!("{} MiB", rounded(cost.bytes / MIB));
        Self::of(task, figure, show).judge(figure.best.bytes / MIB, " MiB")
    }

    /// A row for a derived number, such as a mean of ratios. `unit` follows it as it is written.
    pub fn number(task: &str, value: f64, unit: &'static str) -> Self {
        let mut row = Self::named(task).judge(value, unit);
        row.figures[0] = format!("{}{unit}", rounded(value));
        row
    }

    /// A row that cannot be measured, with what to install.
    pub fn skipped(task: &str, reason: &str) -> Self {
        Self::named(task).beside("", Err(reason.into()))
    }

    /// Compares a row of times with a peer's seconds. The ratio is ours over theirs.
    pub fn beside(self, peer: &str, seconds: Found<f64>) -> Self {
        self.compare(peer, seconds, "×", |ours, theirs| ours / theirs)
    }

    /// As [`Row::beside`], but the ratio says how many times faster firelight is.
    pub fn faster_than(self, peer: &str, seconds: Found<f64>) -> Self {
        self.compare(peer, seconds, "× faster", |ours, theirs| theirs / ours)
    }

    /// Sets a ceiling on the ratio or, with no peer, on the figure.
    pub fn at_most(self, limit: f64) -> Self {
        self.aim("≤", limit, |value| value <= limit)
    }

    /// Sets a floor under the ratio or, with no peer, under the figure.
    pub fn at_least(self, limit: f64) -> Self {
        self.aim("≥", limit, |value| value >= limit)
    }

    pub fn print(self) {
        let [best, avx2, portable] = self.figures;
        let (peer, ratio, target, verdict) = (self.peer, self.ratio, self.target, self.verdict);
        let cells = [
            self.task, best, avx2, portable, peer, ratio, target, verdict,
        ];
        println!("| {} |", cells.join(" | "));
    }

    fn named(task: &str) -> Self {
        let task = task.into();
        Self {
            task,
            ..Self::default()
        }
    }

    fn of(task: &str, figure: Figure, show: impl Fn(Cost) -> String) -> Self {
        let [avx2, portable] = figure
            .levels
            .map(|costs| costs.map(&show))
            .unwrap_or_default();
        let figures = [show(figure.best), avx2, portable];
        Self {
            figures,
            ..Self::named(task)
        }
    }

    fn judge(mut self, value: f64, unit: &'static str) -> Self {
        self.judged = Some((value, unit));
        self
    }

    fn compare(
        mut self,
        peer: &str,
        seconds: Found<f64>,
        unit: &'static str,
        ratio: fn(f64, f64) -> f64,
    ) -> Self {
        match (self.judged.take(), seconds) {
            (Some((ours, _)), Ok(theirs)) => {
                self.peer = format!("{peer}: {}", show_seconds(theirs));
                self.ratio = format!("{}{unit}", rounded(ratio(ours, theirs)));
                self.judged = Some((ratio(ours, theirs), unit));
            }
            (_, Err(reason)) => self.verdict = format!("skipped: {reason}"),
            (None, Ok(_)) => {}
        }
        self
    }

    fn aim(mut self, sign: &str, limit: f64, is_met: impl Fn(f64) -> bool) -> Self {
        if let Some((value, unit)) = self.judged {
            self.target = format!("{sign} {limit}{unit}");
            self.verdict = if is_met(value) { "met" } else { "**missed**" }.into();
        }
        self
    }
}

pub fn start_table(group: &str) {
    println!("\n### {group}\n");
    println!("| Task | firelight | AVX2 | Portable | Peer | Ratio | Target | Result |");
    println!("|---|--:|--:|--:|---|--:|---|---|");
}

pub fn print_hardware() {
    let details = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = details.lines().find(|line| line.starts_with("model name"));
    let model = model.and_then(|line| line.split_once(": "));
    let model = model.map_or("unknown processor", |(_, name)| name);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let level = format!("{:?}", fearless_simd::Level::new());
    let level = level.split('(').next().unwrap_or_default();
    let (system, version) = (std::env::consts::OS, env!("CARGO_PKG_VERSION"));
    println!("firelight {version} on {model}, {cores} cores, {system}; best SIMD level: {level}.");
    println!("Times are of whole processes: the median of up to nine runs.");
}

fn show_seconds(seconds: f64) -> String {
    match seconds < 1.0 {
        true => format!("{} ms", rounded(seconds * 1e3)),
        false => format!("{} s", rounded(seconds)),
    }
}

/// Three significant digits, or all those before the point.
fn rounded(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}
