//! A JavaScript function as a compaction algorithm.

use crate::FigureHandle;
use crate::convert::{field, show, to_js};
use compactify::compact::Copy;
use compactify::error::{Result, refuse};
use compactify::own::{Survivor, copy_from, ensure_few_enough};
use compactify_figures::heap_page::HeapFigure;
use compactify_kit::require_full;
use js_sys::{Array, Function};
use std::any::Any;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

pub fn plan(function: &Function, tuples: &[Survivor]) -> Result<Vec<Copy>> {
    let returned = function.call1(&JsValue::UNDEFINED, &to_js(&tuples)).or_else(|thrown| {
        let words = field(&thrown, "message").as_string().unwrap_or_else(|| show(&thrown));
        refuse!("Your algorithm threw an error: {words}")
    })?;
    let Some(copies) = returned.dyn_ref::<Array>() else {
        refuse!("Your algorithm must return an array of copies, not {}.", show(&returned));
    };
    ensure_few_enough(copies.length() as usize)?;
    let copy = |(index, copy): (usize, JsValue)| {
        copy_from(index, &|name| {
            Some(field(&copy, name)).filter(|it| !it.is_undefined()).map(|it| show(&it))
        })
    };
    copies.iter().enumerate().map(copy).collect()
}

#[wasm_bindgen]
impl FigureHandle {
    /// Gives a heap page the user's own algorithm, or takes it away.
    pub fn plan_with(&mut self, function: Option<Function>) -> Result<()> {
        require_full!();
        let figure: &mut dyn Any = &mut *self.controller.figure;
        if let Some(figure) = figure.downcast_mut::<HeapFigure>() {
            figure.plan_with(
                function.map(|function| Rc::new(move |tuples: &_| plan(&function, tuples)) as _),
            );
        }
        self.controller.go_to_declared_step()
    }
}
