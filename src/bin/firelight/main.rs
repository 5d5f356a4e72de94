//! The `firelight` command. Only this folder opens files, prints or starts processes, and it uses
//! nothing but the library's public API.
//!
//! Each command has a file with its `Args` and their `run` method.

mod allocator;
mod child;
mod completions;
mod console;
mod failure;
mod files;
mod firenet_count;
mod firenet_generate;
mod firenet_solve;
mod flags;
mod input;
mod interrupt;
mod judge;
mod lights_analyze;
mod lights_audit;
mod lights_closest;
mod lights_games;
mod lights_generate;
mod lights_solve;
mod options;
mod pictures;
mod progress;
mod puzzles;
mod shape;
mod signals;
mod stored;
mod stress;
mod testgen;
mod verify;
mod wildcards;

use clap::{CommandFactory, Parser, Subcommand};
use failure::{Failure, Outcome};
use firelight::draw::printable;
use flags::Global;
use std::io::Write;
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: allocator::Allocator = allocator::Allocator;

/// Exact solvers, with checkable answers, for Lights Out and Fire Net.
#[derive(Parser)]
#[command(name = "firelight", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

const AFTER_HELP: &str = "\
Examples:
  firelight lights solve --board 010/111/010 --goal off
  firelight firenet solve --board .X../..../XX../....
  firelight judge acwing-95 input.txt

Exit codes:
  0  Answered; \"unsolvable\" is an answer
  1  A check found a fault, or a request cannot be met
  2  Bad input or usage, a limit passed, or an I/O error
  3  An answer is valid but not proven best, or a claim was left unchecked";

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Family(Family),
    Judge(judge::Args),
    Stress(stress::Args),
    Testgen(testgen::Args),
    Verify(verify::Args),
    Completions(completions::Args),
}

// To build all their flags at once would take a fifth of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Family {
    /// Lights Out and other toggle puzzles
    #[command(after_help = "Example:\n  firelight lights solve --board 010/111/010 --goal off")]
    Lights(Box<Tasks<LightsCommand>>),
    /// Fire Net: the most pieces that do not attack each other
    #[command(after_help = "Example:\n  firelight firenet solve --board .X../..../XX../....")]
    Firenet(Box<Tasks<FirenetCommand>>),
}

#[derive(clap::Args)]
struct Tasks<C: Subcommand> {
    #[command(subcommand)]
    task: C,
}

/// Every command and flag, with none left to be built later.
fn whole_command() -> clap::Command {
    Cli::command().mut_subcommands(|command| match command.get_name() {
        "lights" => LightsCommand::augment_subcommands(command.defer(|built| built)),
        "firenet" => FirenetCommand::augment_subcommands(command.defer(|built| built)),
        _ => command,
    })
}

#[derive(Subcommand)]
enum LightsCommand {
    Solve(lights_solve::Args),
    Closest(lights_closest::Args),
    Analyze(lights_analyze::Args),
    Generate(lights_generate::Args),
    Audit(lights_audit::Args),
    Games(lights_games::Args),
}

#[derive(Subcommand)]
enum FirenetCommand {
    Solve(firenet_solve::Args),
    Count(firenet_count::Args),
    Generate(firenet_generate::Args),
}

impl LightsCommand {
    fn run(self, global: &Global) -> Result<Outcome, Failure> {
        match self {
            Self::Solve(args) => args.run(global),
            Self::Closest(args) => args.run(global),
            Self::Analyze(args) => args.run(global),
            Self::Generate(args) => args.run(global),
            Self::Audit(args) => args.run(global),
            Self::Games(args) => args.run(),
        }
    }
}

impl FirenetCommand {
    fn run(self, global: &Global) -> Result<Outcome, Failure> {
        match self {
            Self::Solve(args) => args.run(global),
            Self::Count(args) => args.run(global),
            Self::Generate(args) => args.run(global),
        }
    }
}

impl Command {
    fn run(self, global: &Global) -> Result<Outcome, Failure> {
        match self {
            Self::Family(Family::Lights(lights)) => lights.task.run(global),
            Self::Family(Family::Firenet(firenet)) => firenet.task.run(global),
            Self::Judge(args) => args.run(global),
            Self::Stress(args) => args.run(global),
            Self::Testgen(args) => args.run(),
            Self::Verify(args) => args.run(global),
            Self::Completions(args) => args.run(),
        }
    }
}

/// Prints help, the version or a mistake in the arguments.
fn show_usage(error: clap::Error) -> Result<Outcome, Failure> {
    if !error.use_stderr() {
        return Outcome::Answered
            .once_written(error.print().and_then(|()| std::io::stdout().flush()));
    }
    // The message quotes the arguments, so it is made again from ones that cannot steer a terminal.
    let harmless = std::env::args_os().map(|word| printable(&word.to_string_lossy()).into_owned());
    Cli::try_parse_from(harmless)
        .err()
        .unwrap_or(error)
        .print()
        .ok();
    Ok(Outcome::Refused)
}

fn main() -> ExitCode {
    allocator::tune();
    let result = match Cli::try_parse() {
        Ok(Cli { command, global }) => global.start_clock().and_then(|()| command.run(&global)),
        Err(error) => show_usage(error),
    };
    let flushed = console::flush();
    let result = result.and_then(|outcome| outcome.once_written(flushed));
    result.unwrap_or_else(Failure::report).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_examples(command: &clap::Command) {
        let help = command.get_after_help().map(ToString::to_string);
        let has_example = help.is_some_and(|help| help.contains("firelight "));
        assert!(has_example, "{} has no example", command.get_name());
        command.get_subcommands().for_each(assert_examples);
    }

    #[test]
    fn every_command_is_well_formed_and_has_an_example() {
        whole_command().debug_assert();
        assert_examples(&whole_command());
    }
}
