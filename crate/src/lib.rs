//! What PostgreSQL's VACUUM does, byte for byte: the model, with no picture and no JavaScript.
//!
//! ```
//! use compactify::compact::Algorithm;
//! use compactify::page::{Tid, Version};
//! use compactify::sample::Preset;
//! use compactify::store::{DEFAULT_BUDGET, TidStore};
//! use compactify::vacuum::{first_pass, second_pass};
//!
//! let mut page = Preset::Fresh.build(Version::DEFAULT);
//! page.delete(&[17])?;
//! let first = first_pass(&page, Algorithm::Sort, None)?;
//! assert_eq!(first.trace().bytes_moved, 5208);
//!
//! let mut dead = TidStore::of(page.version, DEFAULT_BUDGET);
//! dead.add_block(page.block, &[17])?;
//! assert!(dead.has(Tid::new(page.block, 17)));
//! assert_eq!(second_pass(&first.after, Algorithm::Sort)?.freed, [17]);
//! # Ok::<(), compactify::error::Error>(())
//! ```
//!
//! This crate is built for size. The modules that must be fast are those of `compactify_engine`.

pub use compactify_engine::{compact, job, observer, random, store};
pub use compactify_heap::{error, order, page, words};

pub mod bench;
pub mod csv;
pub mod input;
pub mod own;
pub mod sample;
pub mod story;
pub mod vacuum;
pub mod zlib;
