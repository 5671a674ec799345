//! The two strategies.

use std::fmt::{self, Debug};
use std::marker::PhantomData;

use proptest::strategy::{NewTree, Strategy};
use proptest::test_runner::{Reason, TestRunner};
use typefence::serde_json::Value;
use typefence::{Boundary, Path, model};

use crate::dice::Dice;
use crate::draw::{Drawn, Generator};
use crate::given::{self, Target, UserStrategy};
use crate::shrink::Shrinker;
use crate::{fault, repair};

/// Valid values of `T`, which reach its bounds and every variant.
pub fn any<T: Boundary>() -> Valid<T> {
    Valid {
        strategies: Vec::new(),
        mistake: None,
        ty: PhantomData,
    }
}

/// JSON that would be a valid `T` but for one fault, and the path of that fault.
pub fn invalid<T: Boundary>() -> Invalid<T> {
    any().invalid()
}

/// The strategy that [`any`] gives.
#[must_use = "strategies do nothing unless used"]
pub struct Valid<T> {
    strategies: Vec<(Target, UserStrategy)>,
    /// What is wrong with a call of `with`. It is reported when the test runs.
    mistake: Option<String>,
    ty: PhantomData<fn() -> T>,
}

impl<T: Boundary> Valid<T> {
    /// Takes the values at a path from your strategy. The path has the keys on the wire, and `[]`
    /// for each item of a list, a tuple or a map, as in `lines[].sku`.
    ///
    /// The strategy may give any boundary type that is written as the field is read, such as a
    /// `String` for a pattern type. A path that `T` lacks fails the test.
    pub fn with<S>(mut self, path: &str, strategy: S) -> Self
    where
        S: Strategy<Value: Boundary> + Send + Sync + 'static,
    {
        if path.starts_with('.') || !given::has_path(model::of::<T>(), path) {
            self.mistake = Some(format!(
                "a strategy is given for `{path}`, which is no field"
            ));
        }
        self.strategies
            .push((Target::Path(path.into()), UserStrategy::new(strategy)));
        self
    }

    /// Takes every value of the declared type that the strategy gives from it, wherever it stands.
    pub fn with_type<S>(mut self, strategy: S) -> Self
    where
        S: Strategy<Value: Boundary> + Send + Sync + 'static,
    {
        match model::of::<S::Value>().id() {
            Some(id) => self
                .strategies
                .push((Target::Type(id), UserStrategy::new(strategy))),
            None => {
                let name = std::any::type_name::<S::Value>();
                self.mistake = Some(format!("`with_type` needs a declared type, found `{name}`"));
            }
        }
        self
    }

    /// As [`invalid`], starting from these values.
    pub fn invalid(self) -> Invalid<T> {
        Invalid(self)
    }

    fn draw<V>(
        &self,
        runner: &mut TestRunner,
        draw: fn(&mut Generator<'_>) -> Drawn<V>,
    ) -> Result<V, Reason> {
        let drawn = match &self.mistake {
            Some(mistake) => Err(mistake.clone()),
            None => draw(&mut Generator::new(Dice::new(runner), &self.strategies)),
        };
        let name = model::of::<T>().name();
        let name = name.unwrap_or_else(std::any::type_name::<T>);
        drawn.map_err(|why| format!("cannot generate {name}: {why}").into())
    }
}

impl<T: Boundary + Clone + Debug> Strategy for Valid<T> {
    type Tree = Shrinker<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let first = self.draw(runner, repair::valid::<T>)?;
        let value_of = |draft: &_| repair::parse(draft).ok();
        Ok(Shrinker::new(first, value_of, &self.strategies))
    }
}

impl<T> Clone for Valid<T> {
    fn clone(&self) -> Self {
        Self {
            strategies: self.strategies.clone(),
            mistake: self.mistake.clone(),
            ty: PhantomData,
        }
    }
}

impl<T> Debug for Valid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "any::<{}>()", std::any::type_name::<T>())
    }
}

/// The strategy that [`invalid`] gives.
#[must_use = "strategies do nothing unless used"]
pub struct Invalid<T>(Valid<T>);

impl<T: Boundary> Strategy for Invalid<T> {
    type Tree = Shrinker<(Value, Path)>;
    type Value = (Value, Path);

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let first = self.0.draw(runner, fault::invalid::<T>)?;
        Ok(Shrinker::new(
            first,
            fault::only_fault::<T>,
            &self.0.strategies,
        ))
    }
}

impl<T> Clone for Invalid<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Debug for Invalid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "invalid::<{}>()", std::any::type_name::<T>())
    }
}
