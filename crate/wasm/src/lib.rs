//! Links `compactify` into one WebAssembly module.
//!
//! Link-time optimisation runs at the level of the last crate. Were that `compactify`, the engine's
//! loops would be neither unrolled nor vectorised. This one is built for speed, and each function
//! of `compactify` still keeps its own mark to be small.

use compactify as _;
