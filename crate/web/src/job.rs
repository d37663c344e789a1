//! Backs `www/worker/main.ts`: one handle for a job of any kind.

use super::convert::{from_js, now, to_js};
use crate::contents::JOBS;
use compactify::error::{Result, choose};
use compactify::job::Job;
use wasm_bindgen::prelude::*;

/// An entry in the list of jobs.
#[derive(Clone, Copy)]
pub struct JobKind {
    name: &'static str,
    start: fn(JsValue) -> Result<Box<dyn AnyJob>>,
}

impl JobKind {
    pub const fn of<J: Job + 'static>() -> Self {
        let start: fn(JsValue) -> Result<Box<dyn AnyJob>> =
            |request| Ok(Box::new(J::new(from_js(request, "this request")?)?));
        Self { name: J::NAME, start }
    }
}

#[wasm_bindgen]
pub struct JobHandle(Box<dyn AnyJob>);

#[wasm_bindgen]
impl JobHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, request: JsValue) -> Result<Self> {
        (choose("job", name, JOBS, |kind| kind.name)?.start)(request).map(Self)
    }

    /// The start and the end of the bytes to read for the next slice, or nothing.
    pub fn wanted(&self) -> Vec<f64> {
        self.0.wanted()
    }

    pub fn advance(&mut self, input: &[u8]) -> Result<JsValue> {
        self.0.advance(input)
    }

    pub fn progress(&self) -> f64 {
        self.0.progress()
    }
}

/// [`Job`], with reports as JavaScript values so that it can be boxed.
trait AnyJob {
    fn wanted(&self) -> Vec<f64>;
    fn advance(&mut self, input: &[u8]) -> Result<JsValue>;
    fn progress(&self) -> f64;
}

impl<J: Job> AnyJob for J {
    fn wanted(&self) -> Vec<f64> {
        Job::wanted(self).map_or(Vec::new(), |bytes| vec![bytes.start as f64, bytes.end as f64])
    }

    fn advance(&mut self, input: &[u8]) -> Result<JsValue> {
        Ok(to_js(&Job::advance(self, input, &now)?))
    }

    fn progress(&self) -> f64 {
        Job::progress(self)
    }
}
