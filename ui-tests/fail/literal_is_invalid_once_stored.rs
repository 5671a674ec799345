use typefence::prelude::*;

#[boundary(lt = 1.0)]
struct Share(f32);

#[boundary(lt = 1.0, default = 0.99999999)]
struct Ratio(f32);

#[boundary]
struct Key(Secret);

fn main() {
    let _ = lit!(Share, 0.99999999);
    let _ = lit!(Key, "**********");
}
