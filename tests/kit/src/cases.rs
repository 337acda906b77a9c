//! Reads sets of cases: a folder with `files/` and `cases.tsv`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use robots_build::Dialect;

use crate::model::Verdict;

/// The variable that names the folder with `corpus`, `edges` and `google-spec`.
pub const VARIABLE: &str = "ROBOTS_CASES";

pub struct CaseFile {
    pub name: String,
    pub text: Vec<u8>,
    pub cases: Vec<Case>,
}

pub struct Case {
    pub agent: String,
    pub url: String,
    standard: Verdict,
    google: Verdict,
}

impl Case {
    pub fn expected(&self, dialect: Dialect) -> Verdict {
        if dialect == Dialect::Google { self.google } else { self.standard }
    }
}

/// One of the sets in the folder that [`VARIABLE`] names.
pub fn shared(set: &str) -> Vec<CaseFile> {
    let folder = env::var_os(VARIABLE).unwrap_or_else(|| panic!("{VARIABLE} is not set"));
    read(&PathBuf::from(folder).join(set))
}

pub fn read(folder: &Path) -> Vec<CaseFile> {
    let read =
        |path: PathBuf| fs::read(&path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    let rows = String::from_utf8(read(folder.join("cases.tsv"))).unwrap();
    let mut by_file: BTreeMap<&str, Vec<Case>> = BTreeMap::new();
    for row in rows.lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        let verdict = |at: usize| (cells[at] == "allow", cells[at + 1].parse().ok());
        let (agent, url) = (cells[1].to_owned(), cells[2].to_owned());
        let case = Case { agent, url, standard: verdict(3), google: verdict(5) };
        by_file.entry(cells[0]).or_default().push(case);
    }
    assert!(!by_file.is_empty(), "{} has no cases", folder.display());
    let file = |(name, cases): (&str, _)| CaseFile {
        name: name.to_owned(),
        text: read(folder.join("files").join(name)),
        cases,
    };
    by_file.into_iter().map(file).collect()
}
