//! What a crawler holds between one fetch of a robots.txt and the next.

mod cached;
mod fixed;
mod flash;
mod policy;
