//! Support for the whole-product checks.
