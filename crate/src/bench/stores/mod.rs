//! Workloads and timed loops for the dead-tuple stores.
