#![deny(warnings)]

use robots_dfa::{Robots, robots};

pub static ALLOWED: Robots = robots!(text = "User-agent: *\nDisallow: admin", lints = allow);
pub static WARNED: Robots = robots!(text = "User-agent: *\nDisallow: admin");
pub static DENIED: Robots = robots!(text = "User-agent: *\nDisallow: admin", lints = deny);
pub static PAGE: Robots = robots!(text = "<html>Not found");
pub const PAGE_AS_DFA: robots_dfa::Dfa = robots_dfa::dfa!(text = "<html>Not found");

fn main() {}
