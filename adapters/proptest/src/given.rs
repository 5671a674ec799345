//! The strategies that the user gives for parts of a value.

use std::any::TypeId;
use std::iter;
use std::sync::Arc;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use typefence::Boundary;
use typefence::model::{Kind, Tagging, Type};
use typefence::tree::{Node, Tree};

/// How many simpler values of one strategy are tried in a row.
const MAX_TRIES: usize = 128;

/// The parts that a strategy is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Path(String),
    Type(TypeId),
}

#[derive(Clone, Copy)]
enum ShrinkStep {
    Simplify,
    Complicate,
}

type Replay = dyn Fn(u64, &[ShrinkStep]) -> Result<Node, String> + Send + Sync;

/// A strategy of any type. Its value trees cannot be cloned, so a value is made again from its
/// seed and the steps by which it shrank.
#[derive(Clone)]
pub struct UserStrategy(Arc<Replay>);

impl UserStrategy {
    pub fn new(strategy: impl Strategy<Value: Boundary> + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |seed, steps| {
            let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
            let mut runner = TestRunner::new_with_rng(Config::default(), rng);
            let mut tree = strategy
                .new_tree(&mut runner)
                .map_err(|why| why.to_string())?;
            let moved = steps.iter().all(|step| match step {
                ShrinkStep::Simplify => tree.simplify(),
                ShrinkStep::Complicate => tree.complicate(),
            });
            if !moved {
                return Err("it shrinks no further".into());
            }
            let written = Tree::exposed(&tree.current());
            written.map(Tree::into_node).map_err(|why| why.to_string())
        }))
    }

    pub fn draw(&self, seed: u64) -> Result<UserValue, String> {
        self.replay(seed, Vec::new())
    }

    fn replay(&self, seed: u64, steps: Vec<ShrinkStep>) -> Result<UserValue, String> {
        Ok(UserValue {
            node: self.0(seed, &steps)?,
            source: self.clone(),
            seed,
            steps,
        })
    }
}

/// A value of the user's strategy. It shrinks only as that strategy does, and so stays within it.
#[derive(Clone)]
pub struct UserValue {
    pub node: Node,
    source: UserStrategy,
    seed: u64,
    steps: Vec<ShrinkStep>,
}

impl UserValue {
    /// The values that proptest would try, for as long as none of them fails the test.
    pub fn simpler(&self) -> impl Iterator<Item = Self> {
        let tried = iter::successors(self.after(ShrinkStep::Simplify), |last| {
            last.after(ShrinkStep::Complicate)
        });
        tried.take(MAX_TRIES)
    }

    fn after(&self, step: ShrinkStep) -> Option<Self> {
        let steps = [&self.steps[..], &[step]].concat();
        self.source.replay(self.seed, steps).ok()
    }
}

/// Whether some value of the type has a part at this path, such as `lines[].sku`.
pub fn has_path(ty: Type, path: &str) -> bool {
    let key_then = |key: &str, inner: Type| {
        let rest = path.strip_prefix('.').unwrap_or(path).strip_prefix(key);
        rest.is_some_and(|rest| {
            (rest.is_empty() || rest.starts_with(['.', '['])) && has_path(inner, rest)
        })
    };
    let item_then = |inner| {
        path.strip_prefix("[]")
            .is_some_and(|rest| has_path(inner, rest))
    };
    match ty.kind() {
        _ if path.is_empty() => true,
        Kind::List | Kind::Map => ty.item().is_some_and(item_then),
        Kind::Tuple => ty.positions().any(item_then),
        Kind::Struct => ty.fields().any(|field| {
            if field.is_flattened() || field.is_rest() {
                has_path(field.ty(), path)
            } else {
                key_then(field.key(), field.ty())
            }
        }),
        _ => ty.variants().any(|variant| {
            variant.payload().is_some_and(|payload| match ty.tagging() {
                Some(Tagging::External) => key_then(variant.name(), payload),
                Some(Tagging::Adjacent { content, .. }) => key_then(content, payload),
                _ => has_path(payload, path),
            })
        }),
    }
}
