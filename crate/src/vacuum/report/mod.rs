//! What VACUUM would do to a whole table, from its blocks.
