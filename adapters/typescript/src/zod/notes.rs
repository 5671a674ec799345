//! What only the server can check, as comments on the nearest field or declaration.

use crate::comment;

#[derive(Default)]
pub struct Notes(Vec<String>);

impl Notes {
    /// `what` ends the sentence "Only the server checks".
    pub fn add(&mut self, what: &str) {
        let what = what.trim_end_matches('.');
        let line = comment::line(&format!("Only the server checks {what}."));
        if !self.0.contains(&line) {
            self.0.push(line);
        }
    }

    pub fn into_lines(self) -> Vec<String> {
        self.0
    }
}
