//! The `engine` command.

fn main() -> std::process::ExitCode {
    puzzle_engine::cli::main(&puzzle_engine::kinds::Registry::new())
}
