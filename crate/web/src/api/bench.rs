//! Backs `www/api/bench.ts`.

use super::page::server::xid;
use crate::convert::{named, now, optional, show, to_js, whole};
use crate::planner::plan;
use compactify::bench;
use compactify::bench::race::{self, Pool, Timing};
use compactify::compact::Algorithm;
use compactify::error::{Result, refuse};
use compactify::own;
use compactify::page::{BLCKSZ, HeapPage, Page, Version};
use compactify::words::{agree, count, number};
use js_sys::{Array, Function, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn warn(message: &str);
}

#[wasm_bindgen]
pub fn time_compaction(pages: &JsValue, algorithm: &JsValue, rounds: &JsValue) -> Result<f64> {
    let Some(pages) = pages.dyn_ref::<Uint8Array>() else {
        refuse!("A pool of pages is one Uint8Array, not {}.", show(pages));
    };
    let pool = pages.to_vec();
    let time = bench::time_compaction(&pool, named(algorithm)?, whole(rounds, "Rounds")?, &now)?;
    let (blocks, _) = pool.as_chunks();
    let unpruned = blocks.iter().filter(|&&block| !race::has_holes(&Page(block))).count();
    if unpruned > 0 {
        warn(&format!(
            "timeCompaction: {} of {} {} not pruned, and so {} no hole to close. timeAlgorithms \
             prunes pages before it times them.",
            number(unpruned),
            count(blocks.len(), "page"),
            agree(unpruned, "is", "are"),
            agree(unpruned, "has", "have")
        ));
    }
    Ok(time)
}

#[derive(Serialize)]
struct PageTimes {
    pages: usize,
    summary: String,
    timings: Vec<Timing>,
}

#[wasm_bindgen(unchecked_return_type = "any")]
pub fn time_algorithms(
    files: Vec<JsValue>,
    algorithms: &JsValue,
    oldest_xmin: &JsValue,
) -> Result<JsValue> {
    let algorithms = optional(algorithms, |names| match names.dyn_ref::<Array>() {
        Some(names) => names.iter().map(|name| named(&name)).collect(),
        None => refuse!("The algorithms must be an array of names, not {}.", show(names)),
    })?;
    let are_chosen = algorithms.is_some();
    let algorithms: Vec<Algorithm> = algorithms.unwrap_or_else(|| Algorithm::ALL.to_vec());
    let oldest_xmin = optional(oldest_xmin, |value| xid(value, "oldestXmin"))?;

    let (mut pool, mut index) = (Pool::default(), 0);
    for file in &files {
        let file = whole_pages(file)?;
        // A table's file may be far larger than a pool, so it is read no further than needed.
        for start in (0..file.length()).step_by(BLCKSZ) {
            if pool.is_full() {
                break;
            }
            let mut page = Page::NEW;
            file.subarray(start, start + BLCKSZ as u32).copy_to(&mut page.0);
            pool.add(&HeapPage::new(page, 0, Version::DEFAULT), oldest_xmin)
                .or_else(|cause| refuse!("Cannot time page {index}. {cause}"))?;
            index += 1;
        }
    }
    let pages = pool.len();
    let timings = race::time_algorithms(pool, &algorithms, &now)?;
    // Of them all, the two that PostgreSQL has shipped are the ones to explain.
    let mut rivals = timings.clone();
    rivals.retain(|it| are_chosen || matches!(it.algorithm, Algorithm::Sort | Algorithm::Pg14));
    Ok(to_js(&PageTimes { pages, summary: race::where_time_went(&rivals), timings }))
}

#[wasm_bindgen(unchecked_return_type = "AlgorithmCheck")]
pub fn check_algorithm(algorithm: &JsValue, pages: &JsValue) -> Result<JsValue> {
    let Some(algorithm) = algorithm.dyn_ref::<Function>() else {
        refuse!("The algorithm to check must be a function, not {}.", show(algorithm));
    };
    let given = optional(pages, |file| {
        let bytes = whole_pages(file)?.to_vec();
        let mut pages: Vec<_> = bytes.as_chunks().0.iter().copied().map(Page).collect();
        pages.retain(|page| !page.is_new());
        Ok(pages)
    })?;
    let pages = given.unwrap_or_else(own::awkward_pages);
    Ok(to_js(&own::check(&mut |tuples| plan(algorithm, tuples), &pages)?))
}

fn whole_pages(file: &JsValue) -> Result<&Uint8Array> {
    match file.dyn_ref::<Uint8Array>() {
        Some(file) if (file.length() as usize).is_multiple_of(BLCKSZ) => Ok(file),
        Some(file) => refuse!(
            "Pages have {} bytes each, but these are {} bytes. HeapPage.from reads other forms.",
            number(BLCKSZ),
            number(file.length() as usize)
        ),
        None => refuse!("Pages are a Uint8Array, not {}.", show(file)),
    }
}
