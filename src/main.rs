fn main() -> std::process::ExitCode {
    nardy::run_command()
}
