//! A light script leaves out what is heavy and seldom used. Code that stands behind anything in
//! this file is not linked into it.

pub const IS_FULL: bool = cfg!(feature = "full");

/// Whether the painter knows the shapes that only a close-up has.
pub const HAS_CLOSE_UP: bool = IS_FULL || cfg!(feature = "close-up");

/// Returns a refusal whose words `www/scripts/full-script.ts` knows. The element then loads the
/// full script, moves its figure there, and tries again.
#[macro_export]
macro_rules! require_full {
    () => {
        if !$crate::IS_FULL {
            compactify::error::refuse!("This needs compactify.js.");
        }
    };
}

/// For the parts of a view that only what [`require_full`] guards can bring about.
pub fn if_full<T: Default>(make: impl FnOnce() -> T) -> T {
    if IS_FULL { make() } else { T::default() }
}
