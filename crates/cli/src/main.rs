//! The `idastar` command.

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: idastar_cli::host::HugePages = idastar_cli::host::HugePages;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    idastar_cli::host::fit_address_space();
    idastar_cli::run(idastar_catalogue::registry())
}
