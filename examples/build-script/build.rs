//! Any code can choose the files and the options here, which is what a macro can't offer.

use robots_build::{Compiler, Error, Layout, Lints};

fn main() -> Result<(), Error> {
    Compiler::new().layout(Layout::Small).lints(Lints::Deny).build("../robots.txt", "site")
}
