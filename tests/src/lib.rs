//! Support for the whole-product checks.

mod manual;
