//! A table's report against what real servers counted.
