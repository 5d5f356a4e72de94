//! The `firelight` command.

fn main() -> std::process::ExitCode {
    firelight::cli::main()
}
