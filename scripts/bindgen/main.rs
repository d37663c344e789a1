//! `compactify-bindgen MODULE FOLDER` does what `wasm-bindgen --target web` does. That command also
//! holds a test runner and a web server, and takes minutes longer to compile.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("Name a module and a folder.".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("compactify").web(true)?;
    // We always pass the module in, and bundlers must not chase a URL that is never used.
    bindgen.omit_default_module_path(true).typescript(true).generate(folder)?;
    Ok(())
}
