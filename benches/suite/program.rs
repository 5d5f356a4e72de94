//! Runs and measures whole processes.

use crate::Result;
use crate::report::Figure;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

/// Makes this binary act as [`launch`].
pub const LAUNCH_FLAG: &str = "--launch";
/// A program runs again until it has had this many runs or seconds.
const MOST_RUNS: usize = 9;
const ENOUGH_SECONDS: f64 = 3.0;
/// The exit status of a valid answer that is not proven best. Groups check such claims themselves.
const UNPROVEN: i32 = 3;

/// A command line, with its input.
#[derive(Clone, Debug)]
pub struct Program {
    words: Vec<OsString>,
    stdin: Option<PathBuf>,
    simd: Option<&'static str>,
}

/// What one run cost.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub seconds: f64,
    /// The peak resident memory, where the system reports it; else NaN.
    pub bytes: f64,
}

impl Program {
    pub fn new(path: impl AsRef<OsStr>) -> Self {
        Self {
            words: vec![path.as_ref().into()],
            stdin: None,
            simd: None,
        }
    }

    /// The command under test, with `arguments` split at spaces.
    pub fn firelight(arguments: &str) -> Self {
        let program = Self::new(env!("CARGO_BIN_EXE_firelight"));
        arguments.split_whitespace().fold(program, Self::arg)
    }

    pub fn arg(mut self, word: impl AsRef<OsStr>) -> Self {
        self.words.push(word.as_ref().into());
        self
    }

    pub fn stdin(mut self, path: &Path) -> Self {
        self.stdin = Some(path.into());
        self
    }

    /// Runs once and returns the standard output.
    pub fn output(&self) -> Result<String> {
        let mut command = Command::new(&self.words[0]);
        self.capture(command.args(&self.words[1..]))
    }

    /// The median time and the highest memory of a few runs; of one, if that takes seconds.
    /// The output is thrown away, so check it first with [`Program::output`].
    pub fn measure(&self) -> Result<Cost> {
        let mut runs: Vec<Cost> = Vec::new();
        let spent = |runs: &[Cost]| runs.iter().map(|run| run.seconds).sum::<f64>();
        while runs.len() < MOST_RUNS && spent(&runs) < ENOUGH_SECONDS {
            runs.push(self.measure_once()?);
        }
        Ok(Cost {
            seconds: median(runs.iter().map(|run| run.seconds).collect()),
            bytes: runs.iter().map(|run| run.bytes).fold(f64::NAN, f64::max),
        })
    }

    /// Checks that the output is `expected` at each SIMD level, and measures each.
    pub fn measure_levels(&self, expected: &str) -> Result<Figure> {
        let measure = |simd| -> Result<Cost> {
            let program = Self {
                simd,
                ..self.clone()
            };
            let claim = format!("{program:?} prints the checked answers");
            crate::check(program.output()? == expected, &claim)?;
            program.measure()
        };
        let best = measure(None)?;
        Ok(Figure::from(best).with_levels(measure(Some("avx2"))?, measure(Some("off"))?))
    }

    pub fn measure_once(&self) -> Result<Cost> {
        let mut launcher = Command::new(std::env::current_exe()?);
        let report = self.capture(launcher.arg(LAUNCH_FLAG).args(&self.words))?;
        let (seconds, bytes) = report.trim().split_once(' ').ok_or("no measurement")?;
        Ok(Cost {
            seconds: seconds.parse()?,
            bytes: bytes.parse()?,
        })
    }

    fn capture(&self, command: &mut Command) -> Result<String> {
        if let Some(path) = &self.stdin {
            command.stdin(File::open(path)?);
        }
        if let Some(level) = self.simd {
            command.env("FIRELIGHT_SIMD", level);
        }
        let output = command.current_dir(crate::files::folder()?).output()?;
        if !matches!(output.status.code(), Some(0 | UNPROVEN)) {
            let message = String::from_utf8_lossy(&output.stderr);
            return Err(format!("{:?} failed: {}", self.words, message.trim()).into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// Runs `command` and prints its seconds and peak bytes. A fresh, small process does this because
/// a child's peak memory starts at that of its parent.
pub fn launch(command: &[String]) -> Result<()> {
    let (program, arguments) = command.split_first().ok_or("no command to launch")?;
    let mut command = Command::new(program);
    command.args(arguments).stdout(Stdio::null());
    let start = Instant::now();
    let status = command.status()?;
    let seconds = start.elapsed().as_secs_f64();
    if !matches!(status.code(), Some(0 | UNPROVEN)) {
        return Err(status.to_string().into());
    }
    println!("{seconds} {}", peak_bytes_of_children()?);
    Ok(())
}

#[cfg(unix)]
fn peak_bytes_of_children() -> Result<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    let unit = if cfg!(target_vendor = "apple") {
        1.0
    } else {
        1024.0
    };
    Ok(getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() as f64 * unit)
}

#[cfg(not(unix))]
fn peak_bytes_of_children() -> Result<f64> {
    Ok(f64::NAN)
}
