use typefence::prelude::*;

#[boundary(titel = "Report", partial, partial, extra = "allow")]
#[rule(holds = count > 0, msg = "is empty")]
struct Report {
    #[field(trim(), min_length = -1, "[a-z]+", check = "is_title")]
    title: String,
    #[field(le = 1 +, ge = true)]
    count: u8,
    #[field(each(trm, max_length), keys = 1)]
    tags: Vec<String>,
}

fn main() {}
