//! A page close up: its tuples as cards that can be read, each joined to its line pointer.
//!
//! A figure says what there is to see in a [`Sheet`], which is plain data. A [`Layout`] gives each
//! part of it a place, and draws the way from any sheet to any other.

mod card;
mod columns;
mod layout;
mod look;
mod needs;
mod part;
mod pass;
mod placing;
mod ruler;
mod sheet;

pub use card::{badge, one_line};
pub use layout::Layout;
pub use look::paint_to_scale;
pub use needs::Needs;
pub use part::Part;
pub use ruler::Ruler;
pub use sheet::*;
