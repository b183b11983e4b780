//! Sets `WGPU_VERSION` and `COMMIT` for benchmark results, and the `sound` and `gamepad` cfgs.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    for feature in ["sound", "gamepad"] {
        println!("cargo::rustc-check-cfg=cfg({feature})");
        let is_enabled = env::var(format!("CARGO_FEATURE_{}", feature.to_uppercase())).is_ok();
        if is_enabled || env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system != "linux") {
            println!("cargo::rustc-cfg={feature}");
        }
    }

    // wgpu has no constant for its version.
    let folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let lock = folders.map(|folder| folder.join("Cargo.lock")).find(|lock| lock.exists());
    let text =
        lock.as_ref().and_then(|lock| std::fs::read_to_string(lock).ok()).unwrap_or_default();
    let line = text.lines().skip_while(|&line| line != "name = \"wgpu\"").nth(1);
    let version = line.and_then(|line| line.split('"').nth(1)).unwrap_or("unknown");
    println!("cargo::rustc-env=WGPU_VERSION={version}");
    println!("cargo::rerun-if-changed={}", lock.unwrap_or("build.rs".into()).display());

    // A packaged crate has no commit, though it may be unpacked inside some other repository.
    let commit = git("ls-files --error-unmatch build.rs")
        .and_then(|_| git("describe --always --dirty --abbrev=12 --exclude=*"));
    println!("cargo::rustc-env=COMMIT={}", commit.as_deref().unwrap_or_default());
    if let Some(log) = commit.and_then(|_| git("rev-parse --git-path logs/HEAD")) {
        let paths = [&log, "src", "../sim/src", "../render/src", "../../shaders", "../../assets"];
        for path in paths.into_iter().filter(|path| Path::new(path).exists()) {
            println!("cargo::rerun-if-changed={path}");
        }
    }
}

fn git(words: &str) -> Option<String> {
    let output = Command::new("git").args(words.split(' ')).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
