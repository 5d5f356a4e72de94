//! `firelight completions`

use super::console::Output;
use super::{Failure, Outcome, whole_command};
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, ValueHint};
use std::io::Write;

/// Print the script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(firelight completions bash)
  firelight completions fish > ~/.config/fish/completions/firelight.fish")]
pub(super) struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

impl Args {
    pub(super) fn run(self) -> Result<Outcome, Failure> {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        let mut command = with_suggestions(whole_command());
        clap_complete::generate(self.shell, &mut command, "firelight", &mut script);
        Output.write_all(&script)?;
        Ok(Outcome::Answered)
    }
}

fn with_suggestions(command: Command) -> Command {
    command.mut_args(suggest).mut_subcommands(with_suggestions)
}

/// Shells offer file names unless they are told otherwise. The library reads these flags, so only
/// this copy of the command limits their values.
fn suggest(flag: Arg) -> Arg {
    let words = match flag.get_long() {
        Some("goal") => vec!["on", "off", "same"],
        Some("rule") => vec!["plus", "x", "box", "knight", "line", "hex", "rows-columns"],
        Some("mode") => vec!["lit-only", "toggle", "stops"],
        Some("wrap") => vec!["horizontal", "vertical", "torus"],
        Some("piece") => vec!["rook", "bishop"],
        Some("game") => firelight::read::games()
            .iter()
            .map(|game| game.name())
            .collect(),
        Some(_)
            if flag.get_action().takes_values() && flag.get_value_hint() == ValueHint::Unknown =>
        {
            return flag.value_hint(ValueHint::Other);
        }
        _ => return flag,
    };
    flag.value_parser(PossibleValuesParser::new(words))
}
