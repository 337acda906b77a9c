//! Decides which blocks of patterns go into one trie.
//!
//! A copy of a shared block for each agent would make a table quadratic, and a trie for each
//! block would make an agent in thousands of groups slow. So the blocks that an agent shares with
//! nobody go into one trie, and each shared block gets its own. Only an agent with too many shared
//! blocks gets copies of the smallest.

use core::cmp::Reverse;

use crate::parse::pattern::STAR;
use crate::prelude::*;
use crate::resolve::{BlockId, Site};

/// A position in [`Bundles::blocks`].
#[derive(Clone, Copy)]
pub struct BundleId(pub usize);

/// A bundle is the set of blocks that go into one trie.
pub struct Bundles {
    /// The blocks of each bundle.
    pub blocks: Vec<Vec<BlockId>>,
    /// The bundles of each list of blocks.
    pub of_list: Vec<Vec<BundleId>>,
}

/// Bundles the blocks of `lists`, which are distinct, given the [`weight`] of every block.
///
/// All copies together may weigh as much as the source is long. After that, a list keeps its shared
/// tries even if it has more than the layout wants.
pub fn bundle(
    site: &Site<'_>,
    lists: &[&[BlockId]],
    weights: impl Iterator<Item = usize>,
) -> Bundles {
    if let [only] = lists {
        return Bundles { blocks: vec![only.to_vec()], of_list: vec![vec![BundleId(0)]] };
    }
    let weights = Vec::from_iter(weights);
    let mut users = vec![0usize; weights.len()];
    lists.iter().copied().flatten().for_each(|block| users[block.0] += 1);

    let mut longest_first: Vec<usize> = (0..lists.len()).collect();
    longest_first.sort_by_key(|&list| Reverse(lists[list].len()));

    let max_shared = site.options.tuning().shared_tries;
    let mut budget = site.document.text.len();
    let mut blocks = Vec::new();
    let mut of_list = vec![Vec::new(); lists.len()];
    let mut add = |bundle| {
        blocks.push(bundle);
        BundleId(blocks.len() - 1)
    };
    let mut alone = vec![None; weights.len()];
    for list in longest_first {
        let (mut own, mut shared): (Vec<BlockId>, Vec<BlockId>) = (lists[list].iter())
            .filter(|block| weights[block.0] > 0)
            .partition(|block| users[block.0] == 1);
        shared.sort_by_key(|block| Reverse(weights[block.0]));
        while shared.len() > max_shared
            && let Some(left) = budget.checked_sub(weights[shared[shared.len() - 1].0])
        {
            budget = left;
            own.extend(shared.pop());
        }
        for block in shared {
            of_list[list].push(*alone[block.0].get_or_insert_with(|| add(vec![block])));
        }
        of_list[list].extend((!own.is_empty()).then(|| add(own)));
    }
    Bundles { blocks, of_list }
}

/// About the most bytes that a pattern adds to a trie.
pub fn weight(tokens: &[u8]) -> usize {
    const PER_RULE: usize = 6;
    const PER_STAR: usize = 2;
    PER_RULE + tokens.len() + PER_STAR * tokens.iter().filter(|&&token| token == STAR).count()
}
