//! Finds the site and the path in a URL, and reads the path as it was sent, as a client
//! requests it, or as a server does.

pub mod client;
pub mod cursor;
pub mod escaping;
pub mod path;
pub mod respell;
mod scan;
pub mod site;
