//! Backs `www/worker/main.ts`: one handle for a job of any kind.

use super::bench::now;
use super::convert::{from_js, to_js};
use crate::bench::crossover::Study;
use crate::bench::stores::RaceJob;
use crate::error::{Result, refuse};
use crate::figure::heap::SurveyJob;
use crate::job::Job;
use crate::vacuum::catalog::ScanJob;
use crate::vacuum::table::{RunJob, SizingJob};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct JobHandle(Box<dyn AnyJob>);

#[wasm_bindgen]
impl JobHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, request: JsValue) -> Result<Self> {
        match name {
            Study::NAME => start::<Study>(request),
            RaceJob::NAME => start::<RaceJob>(request),
            RunJob::NAME => start::<RunJob>(request),
            ScanJob::NAME => start::<ScanJob>(request),
            SizingJob::NAME => start::<SizingJob>(request),
            SurveyJob::NAME => start::<SurveyJob>(request),
            _ => refuse!("There is no job \"{name}\"."),
        }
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

fn start<J: Job + 'static>(request: JsValue) -> Result<JobHandle> {
    Ok(JobHandle(Box::new(J::new(from_js(request, "this request")?)?)))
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
