//! What a server said about a VACUUM, and what to do about it.
