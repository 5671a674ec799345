//! A check of the answer as a trait object.
//!
//! A `dyn Fn` would name the run's lifetime in its result, and that lifetime could then not shrink.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::Errors;
use crate::tool::dispatch::BoxFuture;

pub(super) trait AnswerCheck<O>: Send + Sync {
    fn run(&self, answer: Arc<O>) -> BoxFuture<'_, Result<(), Errors>>;
}

/// A check that is a closure. `Work` is a type parameter so that borrowing this proves that the
/// future outlives the borrow.
pub(super) struct CheckFn<F, Work>(pub F, pub PhantomData<fn() -> Work>);

impl<O, F, Work> AnswerCheck<O> for CheckFn<F, Work>
where
    F: Fn(Arc<O>) -> Work + Send + Sync,
    Work: Future<Output = Result<(), Errors>> + Send,
{
    fn run(&self, answer: Arc<O>) -> BoxFuture<'_, Result<(), Errors>> {
        Box::pin((self.0)(answer))
    }
}
