//! A model that reads its replies from a list, and the types that the tests ask it for.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use typefence::agent::{Model, ModelError, Reply, Request, TypedAgent};
use typefence::dialect::Dialect;
use typefence::prelude::*;

#[boundary]
pub struct Review {
    #[field(trim, min_length = 1)]
    pub text: String,
}

#[boundary]
pub struct Rating {
    #[field(ge = 1, le = 5)]
    pub stars: u8,
}

pub const GOOD: &str = r#"{"stars":4}"#;
pub const BAD: &str = r#"{"stars":9}"#;
pub const REVIEW: &str = r#"{"text":"Sturdy."}"#;

pub fn review() -> Review {
    Review::from_json(REVIEW).unwrap()
}

pub fn rating() -> Rating {
    Rating::from_json(GOOD).unwrap()
}

pub struct Script {
    replies: Mutex<VecDeque<Reply>>,
    requests: Mutex<Vec<Request>>,
    dialect: Option<Dialect>,
}

impl Script {
    pub fn new(replies: impl IntoIterator<Item = Reply>, dialect: Option<Dialect>) -> Arc<Self> {
        Arc::new(Self {
            replies: Mutex::new(replies.into_iter().collect()),
            requests: Mutex::default(),
            dialect,
        })
    }

    pub fn saying(texts: &[&str]) -> Arc<Self> {
        Self::new(texts.iter().copied().map(Reply::new), None)
    }

    pub fn rater(self: &Arc<Self>) -> TypedAgent<Review, Rating> {
        TypedAgent::new(Arc::clone(self))
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

impl Model for Script {
    async fn complete(&self, request: Request) -> Result<Reply, ModelError> {
        self.requests.lock().unwrap().push(request);
        let reply = self.replies.lock().unwrap().pop_front();
        Ok(reply.ok_or("the script has ended")?)
    }

    fn dialect(&self) -> Option<Dialect> {
        self.dialect
    }
}
