//! The Tumblebox physics lab on the desktop.

fn main() {}
