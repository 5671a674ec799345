//! Builds the trie that takes the UTF-8 bytes of a non-ASCII character to its class.

use std::array;
use std::collections::HashMap;

use super::alphabet::{ASCII_END, Alphabet, ClassSpan};

const BITS_PER_BYTE: u32 = 6;

type TrieNode = [usize; 1 << BITS_PER_BYTE];

/// The entries of every node, the root first. Equal nodes are stored once.
pub fn build(alphabet: &Alphabet) -> Vec<usize> {
    let spans = overlapping(&alphabet.spans, ASCII_END, u32::MAX);
    let mut builder = Builder::default();
    let root: TrieNode = array::from_fn(|low_bits| {
        let lead = 0xC0 | low_bits as u8;
        match lead {
            ..0xE0 => builder.entry(spans, (lead & 0x1F).into(), 1),
            0xE0..0xF0 => builder.entry(spans, (lead & 0x0F).into(), 2),
            0xF0.. => builder.entry(spans, (lead & 0x07).into(), 3),
        }
    });
    [&root, builder.nodes.as_flattened()].concat()
}

#[derive(Default)]
struct Builder {
    /// All but the root, so the first is node 1.
    nodes: Vec<TrieNode>,
    by_entries: HashMap<TrieNode, usize>,
    /// Most of Unicode lies in large blocks of one class, which need not be walked twice.
    by_class_and_bytes_left: HashMap<(usize, u32), usize>,
}

impl Builder {
    /// The entry for the code points whose bits are `prefix` and then those of more bytes.
    fn entry(&mut self, spans: &[ClassSpan], prefix: u32, bytes_left: u32) -> usize {
        let shift = bytes_left * BITS_PER_BYTE;
        let spans = overlapping(spans, prefix << shift, (prefix + 1) << shift);
        match spans {
            // UTF-8 never encodes these.
            [] => 0,
            [only] => self.uniform(only.class, bytes_left),
            _ => {
                let node = array::from_fn(|bits| {
                    self.entry(
                        spans,
                        (prefix << BITS_PER_BYTE) | bits as u32,
                        bytes_left - 1,
                    )
                });
                self.add(node)
            }
        }
    }

    fn uniform(&mut self, class: usize, bytes_left: u32) -> usize {
        if bytes_left == 0 {
            return class;
        }
        if let Some(&id) = self.by_class_and_bytes_left.get(&(class, bytes_left)) {
            return id;
        }
        let child = self.uniform(class, bytes_left - 1);
        let id = self.add([child; _]);
        self.by_class_and_bytes_left.insert((class, bytes_left), id);
        id
    }

    fn add(&mut self, node: TrieNode) -> usize {
        *self.by_entries.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len()
        })
    }
}

fn overlapping(spans: &[ClassSpan], start: u32, end: u32) -> &[ClassSpan] {
    let first = spans.partition_point(|span| span.code_points.end <= start);
    let count = spans[first..].partition_point(|span| span.code_points.start < end);
    &spans[first..first + count]
}
