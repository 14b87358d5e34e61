//! The `tumblebox-sim` command.

fn main() -> std::process::ExitCode {
    tumblebox_sim::run()
}
