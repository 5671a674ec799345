use std::fmt::{self, Write};

use compact_str::CompactString;

use crate::echo;

/// Where in the input a problem is. It displays as `a.b[1]`, and as nothing for the whole input.
///
/// ```
/// use std::collections::BTreeMap;
/// use typefence::Boundary;
///
/// let errors = BTreeMap::<String, Vec<u8>>::from_json(r#"{"a": [1, -1]}"#).unwrap_err();
/// let path = errors.iter().next().unwrap().path();
/// assert_eq!(path.to_string(), "a[1]");
/// assert_eq!(path.pointer(), "/a/1");
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Path {
    /// A path grows outwards, as the decoder returns. Its first step needs no allocation.
    innermost: Option<OwnedSegment>,
    outwards: Vec<OwnedSegment>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum OwnedSegment {
    Key(CompactString),
    Index(usize),
}

/// One step of a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Segment<'a> {
    /// A field or a map key as it was sent, clipped to 64 characters and with the password of a URL
    /// masked, but not escaped.
    Key(&'a str),
    /// A position in a list, from zero.
    Index(usize),
}

impl Path {
    /// The steps from the outside in.
    pub fn segments(&self) -> impl DoubleEndedIterator<Item = Segment<'_>> {
        self.outwards
            .iter()
            .rev()
            .chain(&self.innermost)
            .map(|step| match step {
                OwnedSegment::Key(key) => Segment::Key(key),
                OwnedSegment::Index(index) => Segment::Index(*index),
            })
    }

    /// Whether this is the path of the whole input.
    #[must_use]
    pub fn is_root(&self) -> bool {
        self.innermost.is_none()
    }

    /// The path as a JSON Pointer (RFC 6901), such as `/a/b/1`.
    #[must_use]
    pub fn pointer(&self) -> String {
        let step = |segment| match segment {
            Segment::Key(key) => {
                let key = echo::escape(key);
                format!("/{}", key.replace('~', "~0").replace('/', "~1"))
            }
            Segment::Index(index) => format!("/{index}"),
        };
        self.segments().map(step).collect()
    }

    pub(crate) fn prefix(&mut self, segment: Segment<'_>) {
        self.push(match segment {
            Segment::Key(key) => OwnedSegment::Key(echo::clip(key)),
            Segment::Index(index) => OwnedSegment::Index(index),
        });
    }

    /// The path of `inner` under a key that is ours, not the sender's, and so is not clipped.
    pub(super) fn under(name: &str, inner: &[Segment<'_>]) -> Self {
        let mut path = Self::default();
        inner.iter().rev().for_each(|&segment| path.prefix(segment));
        path.push(OwnedSegment::Key(name.into()));
        path
    }

    fn push(&mut self, step: OwnedSegment) {
        match self.innermost {
            Some(_) => self.outwards.push(step),
            None => self.innermost = Some(step),
        }
    }
}

/// Whether the key can stand without quotes and not be mistaken for more of the path.
fn is_bare(key: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "_-$@/…".contains(c);
    !key.is_empty() && key.chars().all(is_plain)
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for segment in self.segments() {
            match segment {
                Segment::Index(index) => write!(text, "[{index}]")?,
                Segment::Key(key) if !is_bare(key) => write!(text, "[{}]", echo::quote(key))?,
                Segment::Key(key) if text.is_empty() => text.push_str(key),
                Segment::Key(key) => write!(text, ".{key}")?,
            }
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_string(), f)
    }
}
