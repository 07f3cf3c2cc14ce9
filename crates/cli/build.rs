//! Shortens the start of the process, which is most of the time of a contest's file. It links the unwinder into the binary, which
//! spares loading `libgcc_s`, and fixes the binary's address, which spares relocating it. docs/performance.md has the gain.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_static = var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-l:libgcc_eh.a,--no-whole-archive");
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
