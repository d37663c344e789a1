//! What one figure hands to another. Figures do not know each other: they agree on these types,
//! and on the attributes that any page could write.

mod batch;
mod generated;
mod pruned;
mod real_table;

pub use batch::Batch;
pub use generated::{attributes_for, attributes_with_deletes, generator_attributes};
pub use pruned::PrunedPage;
pub use real_table::{Pointer, RealTable};
