//! A bound on the work, since a small schema can stand for very many branches.

use super::Obstacle;

pub(super) struct Budget(usize);

impl Budget {
    pub(super) fn new() -> Self {
        Self(1_000_000)
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Obstacle> {
        let left = self.0.checked_sub(steps);
        self.0 = left.ok_or(Obstacle("they have too many combinations"))?;
        Ok(())
    }
}
