mod reports {
    use typefence::prelude::*;

    #[boundary]
    pub struct Report {
        pub title: String,
    }
}

fn main() {
    let _ = reports::Report { title: String::new() };
}
