//! Links `compactify_web` into one WebAssembly module.
//!
//! Link-time optimisation runs at the level of the last crate. Were that one built for size, the
//! engine's loops would be neither unrolled nor vectorised. This one is built for speed, and each
//! function of the others still keeps its own mark to be small.

use compactify_web as _;
