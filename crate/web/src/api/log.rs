//! Backs `readVacuumLog`.
