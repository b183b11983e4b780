//! A link's parameters, which stand for the flags of the same names.

use super::page;

/// No other is read, so a link can't name a file, and one that a tracker has added to still works.
const ROAD: [&str; 5] = ["seed", "journey", "landscape", "time", "weather"];
const PLAY: [&str; 2] = ["step", "quality"];
const BENCH: [&str; 7] = ["scene", "sprites", "size", "quality", "frames", "runs", "warmup"];
const SWITCHES: [&str; 2] = ["ride", "tour"];
/// The most characters of a value that an error repeats.
const LONGEST: usize = 40;

/// The command line that the page's link stands for.
pub(super) fn arguments() -> Vec<String> {
    let (command, names) = if is_on("trace") {
        ("trace", ROAD.to_vec())
    } else {
        ("play", [&ROAD[..], &PLAY].concat())
    };
    let switches = SWITCHES.into_iter().filter(|name| command == "play" && is_on(name));
    let flags = names.into_iter().filter_map(flag).chain(switches.map(|name| format!("--{name}")));
    ["safari-ride".into(), command.into()].into_iter().chain(flags).collect()
}

/// The flags that the menu gives `bench`.
pub(crate) fn benchmark_flags() -> Vec<String> {
    BENCH.into_iter().filter_map(flag).collect()
}

fn flag(name: &str) -> Option<String> {
    let value: String = page::parameter(name)?.trim().chars().take(LONGEST).collect();
    Some(format!("--{name}={value}"))
}

/// Whether the link has a parameter that needs no value, and doesn't turn it off.
pub(super) fn is_on(name: &str) -> bool {
    page::parameter(name)
        .is_some_and(|value| !matches!(&*value.to_lowercase(), "0" | "false" | "no" | "off"))
}

/// What a friend needs to ride the road of these flags, each of which has a space before it.
pub(crate) fn invitation(flags: &str) -> String {
    format!("This page's link, which ends in {}", query(flags))
}

/// Puts the road of these flags in the address bar.
pub(crate) fn show_road(flags: &str) {
    page::show_query(&query(flags));
}

fn query(flags: &str) -> String {
    flags.replacen(" --", "?", 1).replace(" --", "&").replace(' ', "=")
}
