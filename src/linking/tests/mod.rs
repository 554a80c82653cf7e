//! Seeded comparisons with plain references.
