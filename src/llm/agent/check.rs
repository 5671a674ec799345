//! A check of the answer as a trait object.
//!
//! A `dyn Fn` would name the run's lifetime in its result, and that lifetime could then not shrink.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::Errors;
use crate::tool::dispatch::BoxFuture;

pub(super) trait Check<O>: Send + Sync {
    fn run(&self, answer: Arc<O>) -> BoxFuture<'_, Result<(), Errors>>;
}

/// It names `Work`, so that a borrow of it proves that the future lives as long.
pub(super) struct Function<F, Work>(pub F, pub PhantomData<fn() -> Work>);

impl<O, F, Work> Check<O> for Function<F, Work>
where
    F: Fn(Arc<O>) -> Work + Send + Sync,
    Work: Future<Output = Result<(), Errors>> + Send,
{
    fn run(&self, answer: Arc<O>) -> BoxFuture<'_, Result<(), Errors>> {
        Box::pin((self.0)(answer))
    }
}
