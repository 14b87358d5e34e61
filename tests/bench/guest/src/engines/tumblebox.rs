//! Tumblebox, with all spare RAM as its arena.

use bench_common::record::Failure;
use bench_common::scene::Scene;
use bench_common::tumblebox::Tumblebox;

pub fn create<'a>(scene: &Scene, arena: &'a mut [u8]) -> Result<Tumblebox<'a>, Failure> {
    Tumblebox::new(scene, arena)
}
