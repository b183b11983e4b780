//! The operating system: the terminal, signals, the process and the window.

pub(crate) mod console;
pub(crate) mod interrupt;
pub(crate) mod process;
mod size;
pub(crate) mod window;

pub(crate) use size::Size;
