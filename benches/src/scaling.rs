//! What ten times the input costs, on the inputs that invite more than linear work.

use typefence::prelude::*;

use crate::measure::nanoseconds;
use crate::ours::Incident;

#[boundary(unique)]
struct Distinct(Vec<u32>);

#[boundary(untagged)]
enum Chain {
    Left { next: Box<Chain>, left: u8 },
    Right { next: Box<Chain>, right: u8 },
    End(bool),
}

pub fn table() {
    let list = |items: Vec<String>| format!("[{}]", items.join(","));
    let chain = |levels: usize| {
        [
            r#"{"right":1,"next":"#.repeat(levels),
            "0".into(),
            "}".repeat(levels),
        ]
        .concat()
    };
    println!("| Input | Size | Time (ms) | Times that of a tenth |\n|---|---|---|---|");
    row::<Vec<Incident>>("Invalid incidents", 1_000_000, |size| {
        list(vec!["{}".into(); size])
    });
    row::<Distinct>("Unique numbers", 100_000, |size| {
        list((0..size).map(|n| n.to_string()).collect())
    });
    row::<Chain>("Levels of untagged unions, wrong at the core", 120, chain);
}

fn row<T: Boundary>(name: &str, size: usize, input: impl Fn(usize) -> String) {
    let [tenth, whole] = [size / 10, size].map(input).map(|json| {
        let once = |_| nanoseconds(1, || drop(std::hint::black_box(T::from_json(&json))));
        (0..5).map(once).fold(f64::MAX, f64::min)
    });
    println!(
        "| {name} | {size} | {:.2} | {:.1} |",
        whole / 1e6,
        whole / tenth
    );
}
