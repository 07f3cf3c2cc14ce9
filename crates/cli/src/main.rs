//! The `idastar` command.

#[cfg(target_os = "linux")]
mod allocator;

fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::fit_address_space();
    idastar_cli::run(idastar_catalogue::registry())
}
