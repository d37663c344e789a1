//! A figure's side of a job. The element keeps a worker running for as long as the view asks.

use compactify::error::Result;
use compactify::job::{Clock, Job};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct JobView<Request> {
    /// Changes when the job has to start afresh.
    pub run: u32,
    pub name: &'static str,
    pub request: Request,
    pub progress: f64,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum JobCommand<Report> {
    /// From the worker, with the job's progress.
    Report(Report, f64),
    Cancel,
}

pub struct Runner<J: Job> {
    runs: u32,
    running: Option<JobView<J::Request>>,
}

impl<J: Job> Default for Runner<J> {
    fn default() -> Self {
        Self { runs: 0, running: None }
    }
}

impl<J: Job> Runner<J> {
    pub fn start(&mut self, request: J::Request) {
        self.runs += 1;
        self.running = Some(JobView { run: self.runs, name: J::NAME, request, progress: 0.0 });
    }

    pub fn cancel(&mut self) {
        self.running = None;
    }

    /// Returns the report that the figure should take in, if there is one.
    pub fn apply(&mut self, command: JobCommand<J::Report>) -> Option<J::Report> {
        let running = self.running.take()?;
        let JobCommand::Report(report, progress) = command else {
            return None;
        };
        self.running = (progress < 1.0).then_some(JobView { progress, ..running });
        Some(report)
    }

    /// All that a worker would report, worked out here and now.
    pub fn run_here(&self, clock: Clock<'_>) -> Result<Vec<(J::Report, f64)>> {
        let mut reports = Vec::new();
        if let Some(running) = &self.running {
            let mut job = J::new(running.request.clone())?;
            while job.progress() < 1.0 {
                reports.push((job.advance(&[], clock)?, job.progress()));
            }
        }
        Ok(reports)
    }

    pub fn view(&self) -> Option<JobView<J::Request>> {
        self.running.clone()
    }
}
