//! Logs as servers write them and as people paste them.
