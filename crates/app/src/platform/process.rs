//! The process's environment and its heap. This is all the unsafe code that there is.
#![allow(unsafe_code, reason = "none of it has a safe interface")]

/// Call it first in `main`, while there is one thread.
pub(crate) fn prepare() {
    quieten_wayland();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    keep_freed_memory();
}

/// Mesa looks for Wayland even with no window, and that prints "error:" if this variable is unset.
fn quieten_wayland() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: there is no other thread to read the environment.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/nonexistent") };
    }
}

/// A software rasteriser frees tens of megabytes each frame. By default glibc hands them back to the
/// kernel, and the next frame faults them in again.
///
/// The threads share one heap, as [`return_freed_memory`] can shrink no other.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn keep_freed_memory() {
    for (setting, value) in [
        (libc::M_TRIM_THRESHOLD, 256 << 20),
        (libc::M_TOP_PAD, 64 << 20),
        (libc::M_MMAP_THRESHOLD, 32 << 20),
        (libc::M_ARENA_MAX, 1),
    ] {
        // SAFETY: there is no other thread, and `mallopt` refuses a value that it can't take.
        unsafe { libc::mallopt(setting, value) };
    }
}

/// Hands back what a burst of work has freed, which would otherwise be kept for good.
pub(crate) fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes the allocator's own locks, and touches no memory that is in use.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Whether the process was started with this signal ignored.
#[cfg(unix)]
pub(crate) fn ignores(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
