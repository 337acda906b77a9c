//! The `robots` command as scripts see it: output, messages and exit codes.

mod analysis;
mod check;
mod compile;
mod general;
mod generated;
mod guard;
mod lint;
mod sitemap;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use robots_core::{Agent, Robots};
use serde_json::{Value, json};
use tempfile::TempDir;

const SITE: &str =
    "User-agent: *\nDisallow: /a\nAllow: /a/b\nUser-agent: Googlebot\nDisallow: /g\n";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A folder with a `robots.txt`, in which commands run.
struct Folder(TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("robots.txt", SITE)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_robots"));
        command.args(arguments.split(' ')).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command
    }

    fn pipe(&self, input: impl AsRef<[u8]>, arguments: &str) -> Run {
        let path = self.0.path().join("input");
        fs::write(&path, input).unwrap();
        let output = self.command(arguments).stdin(fs::File::open(path).unwrap()).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }

    fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }
}

impl Run {
    #[track_caller]
    fn is(&self, code: i32, out: &str) {
        assert_eq!((self.code, &*self.out, &*self.err), (code, out, ""));
    }

    /// The parts stand in this order, on standard output and then standard error.
    #[track_caller]
    fn has(&self, code: i32, parts: &[&str]) {
        let all = [&*self.out, &self.err].concat();
        let rest = parts.iter().try_fold(&*all, |rest, part| Some(rest.split_once(part)?.1));
        assert!(self.code == code && rest.is_some(), "exit code {}\n{all}", self.code);
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
