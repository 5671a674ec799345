use super::Problem;

/// The problems of one pass.
pub struct Problems {
    pub kept: Vec<Problem>,
    /// How many more there were.
    pub omitted: usize,
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        let kept = vec![problem];
        Self { kept, omitted: 0 }
    }
}
