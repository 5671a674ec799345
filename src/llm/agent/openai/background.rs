//! The one thread on which every call runs, so that a caller needs no particular runtime.

use std::sync::LazyLock;
use std::{future, io, thread};

use tokio::runtime::{Builder, Handle};
use tokio::task::AbortHandle;

/// Looking up a host's name blocks, so Tokio does it on further threads, which end when idle.
const MAX_BLOCKING_THREADS: usize = 8;

static RUNTIME: LazyLock<io::Result<Handle>> = LazyLock::new(|| {
    let name = "typefence-openai";
    let runtime = Builder::new_current_thread()
        .enable_all()
        .thread_name(name)
        .max_blocking_threads(MAX_BLOCKING_THREADS)
        .build()?;
    let handle = runtime.handle().clone();
    let thread = thread::Builder::new().name(name.into());
    thread.spawn(move || runtime.block_on(future::pending::<()>()))?;
    Ok(handle)
});

/// Work on the background thread, which stops when this is dropped.
pub(super) struct BackgroundTask(AbortHandle);

impl BackgroundTask {
    pub fn spawn(
        work: impl Future<Output = ()> + Send + 'static,
    ) -> Result<Self, &'static io::Error> {
        Ok(Self(RUNTIME.as_ref()?.spawn(work).abort_handle()))
    }
}

impl Drop for BackgroundTask {
    fn drop(&mut self) {
        self.0.abort();
    }
}
