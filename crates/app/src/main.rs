//! The `safari-ride` program.

fn main() -> std::process::ExitCode {
    safari_ride::main()
}
