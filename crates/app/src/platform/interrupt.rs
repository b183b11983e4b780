//! Ctrl-C and a request to terminate, caught so that long work can save or tidy up first.

use std::fmt;
use std::sync::{Mutex, OnceLock};

use anyhow::Result;
use web_time::{Duration, Instant};

/// A second signal exits at once, unless it comes within this time of the first: `timeout` sends
/// two.
const DUPLICATE_WINDOW: Duration = Duration::from_secs(1);

/// The first signal, and when it came.
static CAUGHT: OnceLock<(i32, Instant)> = OnceLock::new();
static WAKER: Mutex<Option<Box<dyn Fn() + Send>>> = Mutex::new(None);

#[derive(Debug)]
pub(crate) struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// From now on a signal only makes [`check`] fail.
#[cfg(unix)]
pub(crate) fn catch() -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    // Under `nohup`, a closed terminal must not stop the work.
    let hang_up = (!super::process::is_signal_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::spawn(move || signals.forever().for_each(on_signal));
    Ok(())
}

/// From now on Ctrl-C only makes [`check`] fail.
#[cfg(windows)]
pub(crate) fn catch() -> Result<()> {
    const SIGINT: i32 = 2;
    Ok(ctrlc::set_handler(|| on_signal(SIGINT))?)
}

/// From now on the page may stop the program, as it does when the GPU is lost.
#[cfg(target_family = "wasm")]
pub(crate) fn catch() -> Result<()> {
    super::host::on_stop(|| on_signal(0));
    Ok(())
}

pub(crate) fn check() -> Result<(), Interrupted> {
    CAUGHT.get().map_or(Ok(()), |_| Err(Interrupted))
}

/// Registers `wake` to be called on a signal, to wake a sleeping thread.
pub(crate) fn wake_with(wake: impl Fn() + Send + 'static) {
    if let Ok(mut waker) = WAKER.lock() {
        *waker = Some(Box::new(wake));
    }
}

/// Ends the process as the caught signal would have, so that a shell's loop stops too.
pub(crate) fn exit_if_caught() {
    if let Some(&(signal, _)) = CAUGHT.get() {
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    }
}

fn on_signal(signal: i32) {
    let (_, first) = CAUGHT.get_or_init(|| (signal, Instant::now()));
    if first.elapsed() > DUPLICATE_WINDOW {
        exit_if_caught();
    }
    if let Ok(Some(wake)) = WAKER.lock().as_deref() {
        wake();
    }
}
