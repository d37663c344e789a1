//! The engine, built natively, as one more rival in `bench/compaction.bench.js`.
//!
//! It greets with its processor's architecture. Then it answers each line `ALGORITHM ROUNDS FILE`
//! with the mean nanoseconds over the pages in that file.

use compactify_engine::timing::time_compaction;
use std::error::Error;
use std::time::Instant;

fn main() -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let clock = || start.elapsed().as_secs_f64() * 1e3;
    println!("{}", std::env::consts::ARCH);
    for line in std::io::stdin().lines() {
        let line = line?;
        let [algorithm, rounds, path] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            return Err("Write ALGORITHM ROUNDS FILE.".into());
        };
        let pool = std::fs::read(path)?;
        println!("{}", time_compaction(&pool, algorithm.parse()?, rounds.parse()?, &clock)?);
    }
    Ok(())
}
