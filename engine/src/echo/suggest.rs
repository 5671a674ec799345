//! "Did you mean".

pub use strsim::osa_distance as edit_distance;

/// The one candidate that is near `name` and nearer than all others. Case is ignored.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let reach = (name.chars().count() / 3).clamp(1, 3);
    let near: Vec<_> = candidates
        .into_iter()
        .map(|candidate| {
            let distance = edit_distance(&name, &candidate.to_lowercase());
            (distance, candidate)
        })
        // Replacing every character of a short name is no correction.
        .filter(|&(distance, candidate)| distance <= reach && distance < candidate.len())
        .collect();
    let &(least, nearest) = near.iter().min()?;
    near.iter()
        .all(|&(distance, candidate)| distance > least || candidate == nearest)
        .then_some(nearest)
}
