//! The stores' race, for the benchmarks to run step by step. It is not in the shipped wasm.

use crate::convert::now;
use crate::convert::{from_js, named, to_js};
use compactify::bench::stores::{Race, WorkloadPreset};
use compactify::error::Result;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct RaceHandle(Race);

#[wasm_bindgen]
impl RaceHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "RaceOptions")] options: JsValue,
    ) -> Result<Self> {
        Race::new(&from_js(options, "these options for a race")?).map(Self)
    }

    #[wasm_bindgen(unchecked_return_type = "RaceProgress")]
    pub fn step(&mut self) -> Result<JsValue> {
        Ok(to_js(&self.0.step(&now)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Standing[]")]
    pub fn standings(&self) -> JsValue {
        to_js(&self.0.standings())
    }
}

#[wasm_bindgen(unchecked_return_type = "Workload")]
pub fn preset_workload(
    #[wasm_bindgen(unchecked_param_type = "WorkloadPreset")] name: &JsValue,
) -> Result<JsValue> {
    Ok(to_js(&named::<WorkloadPreset>(name)?.workload()))
}
