//! Deletes unfinished outputs when the run is interrupted, as by Ctrl-C.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The files to delete. No signal is acted on while this is held, so a file can be made and listed in one step.
pub(super) fn unfinished_files() -> MutexGuard<'static, Vec<PathBuf>> {
    #[cfg(unix)]
    {
        static WATCH: std::sync::Once = std::sync::Once::new();
        WATCH.call_once(unix::watch);
    }
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
mod unix {
    use std::sync::atomic::AtomicBool;
    use std::sync::{Arc, PoisonError};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    pub fn watch() {
        // With any handler, a write past `ulimit -f` fails as on a full disk, and does not kill the process.
        let _ = signal_hook::flag::register(SIGXFSZ, Arc::new(AtomicBool::new(false)));
        // The signals are taken over inside the thread, so that they stay as they are if it cannot be started.
        let (ready, waiting) = std::sync::mpsc::channel::<()>();
        let _ = std::thread::Builder::new().spawn(move || {
            let signals = Signals::new(
                [SIGHUP, SIGINT, SIGTERM]
                    .into_iter()
                    .filter(|&signal| !is_ignored(signal)),
            );
            drop(ready);
            if let Ok(mut signals) = signals
                && let Some(signal) = signals.forever().next()
            {
                let files = super::UNFINISHED
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner);
                for file in files.iter() {
                    let _ = std::fs::remove_file(file);
                }
                let _ = emulate_default_handler(signal);
            }
        });
        let _ = waiting.recv();
    }

    /// A run under `nohup` must outlive its terminal. Only Linux tells without `unsafe` what a process ignores, so
    /// elsewhere a hang-up is left alone.
    fn is_ignored(signal: i32) -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
            Some(mask) => (mask >> (signal - 1)) & 1 == 1,
            None => signal == SIGHUP,
        }
    }
}
