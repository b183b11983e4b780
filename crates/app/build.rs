//! Finds wgpu's version for benchmark results. The crate has no constant for it.

use std::path::Path;

fn main() {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let lock = folders.map(|folder| folder.join("Cargo.lock")).find(|lock| lock.exists());
    let text =
        lock.as_ref().and_then(|lock| std::fs::read_to_string(lock).ok()).unwrap_or_default();
    let line = text.lines().skip_while(|&line| line != "name = \"wgpu\"").nth(1);
    let version = line.and_then(|line| line.split('"').nth(1)).unwrap_or("unknown");
    println!("cargo::rustc-env=WGPU_VERSION={version}");
    println!("cargo::rerun-if-changed={}", lock.unwrap_or("build.rs".into()).display());
}
