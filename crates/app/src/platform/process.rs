//! The process's environment and its heap. This is all the unsafe code that there is.
#![allow(unsafe_code, reason = "none of it has a safe interface")]

/// Call it first in `main`, while there is one thread.
pub(crate) fn prepare() {
    silence_wayland_error();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    keep_freed_memory();
}

/// Mesa looks for Wayland even with no window, and that prints "error:" if this variable is unset.
fn silence_wayland_error() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: there is no other thread to read the environment.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/nonexistent") };
    }
}

/// A software rasteriser frees tens of megabytes each frame. By default glibc returns them to the
/// kernel, and the next frame page-faults them in again.
///
/// All threads use one arena, as [`return_freed_memory`] can trim only the main one.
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

/// Returns freed heap memory to the kernel, which the allocator would otherwise keep.
pub(crate) fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes the allocator's own locks, and touches no memory that is in use.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// The same on another thread, as it takes some milliseconds.
pub(crate) fn return_freed_memory_soon() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    std::thread::spawn(return_freed_memory);
}

/// Whether the process was started with this signal ignored.
#[cfg(unix)]
pub(crate) fn is_signal_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
