//! "Did you mean".

pub use strsim::osa_distance as edit_distance;

/// The one candidate that is near `name` and nearer than all others. Case is ignored.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let reach = (name.chars().count() / 3).clamp(1, 3);
    let mut near: Vec<_> = candidates
        .into_iter()
        .map(|candidate| {
            let distance = edit_distance(&name, &candidate.to_lowercase());
            (distance, candidate)
        })
        // Replacing every character of a short name is no correction.
        .filter(|&(distance, candidate)| distance <= reach && distance < candidate.len())
        .collect();
    near.sort_unstable();
    near.dedup();
    match near[..] {
        [(best, _), (second, _), ..] if best == second => None,
        _ => near.first().map(|&(_, candidate)| candidate),
    }
}
