use std::fmt;
use std::sync::Arc;

/// What a handler given to [`Tool::with_call`](super::Tool::with_call) learns beside its arguments.
pub struct Call<State = ()> {
    pub(super) id: String,
    pub(super) state: Arc<State>,
}

impl<State> Call<State> {
    /// An id that no other call has, as 32 hex digits.
    ///
    /// An agent stores it in the transcript. A paused call has the same id however often it is
    /// resumed, so it serves as an idempotency key.
    #[must_use]
    pub fn unique_id(&self) -> &str {
        &self.id
    }

    /// The state of the toolbox, or of the agent's run.
    #[must_use]
    pub fn state(&self) -> &Arc<State> {
        &self.state
    }
}

impl<State> fmt::Debug for Call<State> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call")
            .field("id", &self.id)
            .finish_non_exhaustive()
    }
}

/// A model's own ids repeat from run to run, as `call_0` does, so ours are random.
pub(crate) fn unique_id() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the operating system gives random bytes");
    format!("{:032x}", u128::from_be_bytes(bytes))
}
