//! The `firelight` command. Only this folder opens files, prints or starts processes.

/// Runs the command with the process's arguments.
pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::from(2)
}
