//! The `firelight` command.

#[global_allocator]
static ALLOCATOR: firelight::cli::Allocator = firelight::cli::Allocator;

fn main() -> std::process::ExitCode {
    firelight::cli::main()
}
