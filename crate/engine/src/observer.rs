//! Lets one piece of code serve both the animation and the stopwatch.

/// Watches an algorithm. Events are built lazily, so that [`Unobserved`] costs nothing.
pub trait Observer<E> {
    /// A watched run is never timed, and so may take smaller code for faster.
    const IS_WATCHING: bool = true;

    fn see(&mut self, event: impl FnOnce() -> E);
}

/// Sees nothing, and compiles away: this is the code that benchmarks time.
pub struct Unobserved;

impl<E> Observer<E> for Unobserved {
    const IS_WATCHING: bool = false;

    #[inline(always)]
    fn see(&mut self, _: impl FnOnce() -> E) {}
}

/// Records everything: this is the trace that figures play.
impl<E> Observer<E> for Vec<E> {
    fn see(&mut self, event: impl FnOnce() -> E) {
        self.push(event());
    }
}
