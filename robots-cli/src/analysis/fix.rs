//! Applies the fixes that are proved to change nothing.

use anyhow::{Result, ensure};
use robots_build::internal::work::WORK_LIMIT;
use robots_build::internal::{Fix, apply_fixes, fixes};
use robots_build::lint::Lint;
use robots_build::{Compiler, Dialect, Source};
use robots_compile::internal::resolve::Site;
use robots_compile::internal::text::visible;

use super::diff::{self, Outcome};

/// Each proof reads the whole file, so all proofs together may read this many bytes.
const MAX_PROVED_LEN: usize = 24 << 20;
/// A file is read several times over, so a larger one would take more than a few seconds.
const MAX_FIXED_LEN: usize = 6 << 20;
/// A proof that runs out of work has taken seconds, so the search ends after this many.
const MAX_UNDECIDED: usize = 2;

/// A file after its fixes.
pub struct Fixed {
    /// Its content, in the encoding that it had.
    pub bytes: Vec<u8>,
    /// How many fixes were applied.
    pub count: usize,
    /// Whether fixes were left untried because of the limits on work.
    pub is_cut_short: bool,
}

/// Fixes the findings of the lints that `wants` picks, as far as a diff proves that this
/// changes nothing for any agent in either dialect.
pub fn fix(compiler: &Compiler, source: &Source, wants: impl Fn(Lint) -> bool) -> Result<Fixed> {
    ensure!(
        source.bytes().len() <= MAX_FIXED_LEN,
        "{} is larger than the limit of 6 MiB for --fix",
        visible(source.name())
    );
    // The file is fixed on its own, without the one that `block` would put before it.
    let mut compiler = compiler.clone();
    compiler.options_mut().block.clear();
    let mut prover =
        Prover { compiler: &compiler, original: source, bytes_left: MAX_PROVED_LEN, undecided: 0 };
    let mut current = source.clone();
    let mut count = 0;
    // Two fixes of one line overlap, so the second takes another round.
    loop {
        let document = compiler.parse(std::slice::from_ref(&current))?;
        let mut fixes = fixes(&Site::new(&document, compiler.options()));
        fixes.retain(|fix| wants(fix.lint));
        fixes.dedup_by(|next, kept| next.span.start < kept.span.end);
        let encode = encoder(current.bytes(), compiler.options().dialect);
        let mut accepted = Vec::new();
        // Text that did not decode can't be written back as it was.
        if encode(&document.text) == current.bytes() {
            prover.accept(&fixes, &mut accepted, &|fixes| {
                encode(&apply_fixes(&document.text, fixes))
            })?;
        }
        if accepted.is_empty() {
            let bytes = current.bytes().to_vec();
            return Ok(Fixed {
                bytes,
                count,
                is_cut_short: !fixes.is_empty() && prover.is_spent(),
            });
        }
        count += accepted.len();
        current = Source::new(source.name(), encode(&apply_fixes(&document.text, &accepted)));
    }
}

struct Prover<'a> {
    compiler: &'a Compiler,
    original: &'a Source,
    bytes_left: usize,
    undecided: usize,
}

impl Prover<'_> {
    fn is_spent(&self) -> bool {
        self.bytes_left == 0 || self.undecided >= MAX_UNDECIDED
    }

    /// Adds to `accepted` those of `fixes` that keep the meaning. Nearly always all do, so they are
    /// tried together, and halved only if that fails.
    fn accept(
        &mut self,
        fixes: &[Fix],
        accepted: &mut Vec<Fix>,
        fixed: &dyn Fn(&[Fix]) -> Vec<u8>,
    ) -> Result<()> {
        if fixes.is_empty() || self.is_spent() {
            return Ok(());
        }
        if self.is_same(fixed(&[accepted, fixes].concat()))? {
            accepted.extend(fixes);
        } else if fixes.len() > 1 {
            let (first, second) = fixes.split_at(fixes.len() / 2);
            self.accept(first, accepted, fixed)?;
            self.accept(second, accepted, fixed)?;
        }
        Ok(())
    }

    fn is_same(&mut self, fixed: Vec<u8>) -> Result<bool> {
        self.bytes_left = self.bytes_left.saturating_sub(self.original.bytes().len() + fixed.len());
        let fixed = Source::new(self.original.name(), fixed);
        for dialect in [Dialect::Standard, Dialect::Google] {
            let compiler = self.compiler.clone().dialect(dialect);
            let outcome = diff::of_files(&compiler, self.original, &fixed, WORK_LIMIT)?.outcome();
            self.undecided += usize::from(outcome == Outcome::Undecided);
            if outcome != Outcome::Same {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The inverse of the decoding that `dialect` gives to a file that starts as `bytes` do.
fn encoder(bytes: &[u8], dialect: Dialect) -> impl Fn(&[u8]) -> Vec<u8> + use<> {
    let unit: Option<fn(u16) -> [u8; 2]> = match bytes {
        _ if dialect == Dialect::Google => None,
        [0xFF, 0xFE, ..] => Some(u16::to_le_bytes),
        [0xFE, 0xFF, ..] => Some(u16::to_be_bytes),
        _ => None,
    };
    move |text| match unit {
        Some(unit) => [0xFEFF]
            .into_iter()
            .chain(String::from_utf8_lossy(text).encode_utf16())
            .flat_map(unit)
            .collect(),
        None => text.to_vec(),
    }
}
