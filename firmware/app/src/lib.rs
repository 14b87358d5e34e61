//! The Tumblebox physics lab.
#![no_std]
