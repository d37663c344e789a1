//! A finished race as the rows of the attribute `times`.

use compactify::bench::stores::{Score, Scoreboard};
use compactify::error::Result;
use compactify::store::StoreKind;
use compactify_kit::measured::{misfit, read_rows};

/// The store's place in the list, whether it is batched, its bytes, lookups and hits, and the
/// quartiles of its three times.
pub fn row(score: &Score) -> Vec<f64> {
    let kind = StoreKind::ALL.iter().position(|kind| kind.name() == score.store).unwrap_or(0);
    let head = [kind as f64, score.batched.into(), score.memory_bytes, score.lookups, score.hits];
    [&head[..], &score.build_ms, &score.ordered_ns, &score.shuffled_ns].concat()
}

pub fn read(text: &str) -> Result<Scoreboard> {
    let score = |row: &Vec<f64>| {
        let &[kind, batched, memory_bytes, lookups, hits, ref times @ ..] = &row[..] else {
            return None;
        };
        let ([build, ordered, shuffled], []) = times.as_chunks::<3>() else { return None };
        let [build_ms, ordered_ns, shuffled_ns] = [build, ordered, shuffled].map(Vec::from);
        let (store, batched) =
            (StoreKind::ALL.get(kind as usize)?.name().to_owned(), batched > 0.0);
        Some(Score {
            store,
            batched,
            memory_bytes,
            build_ms,
            ordered_ns,
            shuffled_ns,
            lookups,
            hits,
        })
    };
    match read_rows(text)?.iter().map(score).collect::<Option<Vec<_>>>() {
        Some(scores) if (1..=2 * StoreKind::ALL.len()).contains(&scores.len()) => {
            Ok(Scoreboard { activity: String::new(), scores })
        }
        _ => misfit(),
    }
}
