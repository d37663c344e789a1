//! Backs a table's report.
