//! The one error type: a refusal, worded for the person who caused it.

use std::fmt;

/// Why an operation was refused. Whatever it was called on is unchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub String);

pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// This belongs with the bindings, but only the crate of `Error` may define it.
#[cfg(feature = "javascript")]
impl From<Error> for wasm_bindgen::JsValue {
    fn from(error: Error) -> Self {
        wasm_bindgen::JsError::new(&error.0).into()
    }
}

/// Returns an [`Error`] with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::error::Error(format!($($message)*))) };
}
pub use refuse;

/// Finds the choice called `name`, or refuses with the names that there are.
pub fn choose<T: Copy>(
    what: &str,
    name: &str,
    choices: &[T],
    name_of: impl Fn(T) -> &'static str,
) -> Result<T> {
    if let Some(&choice) = choices.iter().find(|&&choice| name_of(choice) == name) {
        return Ok(choice);
    }
    let names: Vec<_> = choices.iter().map(|&choice| name_of(choice)).collect();
    refuse!("There is no {what} \"{name}\". Choose one of: {}.", names.join(", "))
}
