//! Asking what is at a place, or in the way.

mod casts;
mod filter;
mod overlaps;

pub use casts::CastHit;
pub use filter::QueryFilter;

use super::World;
use crate::broad_phase::{Bounds, Proxy, Search};
use crate::error::{vector_within, within};
use crate::geometry::{Piece, Placed, TILE_MAPS, Window};
use crate::limits::MAX_DISTANCE;
use crate::solver::BodyRecord;
use crate::store::{Map, ShapeRecord};
use crate::{Aabb, Error, Pose, Rotation, Vec2};

/// How a search finds the cells of a map.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Runs {
    /// The first of each run.
    Whole,
    CellByCell,
}

impl World<'_> {
    /// The indices of the shapes and cells that may overlap `bounds`: all that do, and some close by.
    pub(super) fn parts_near(&self, bounds: Aabb, runs: Runs) -> impl Iterator<Item = usize> {
        let (proxies, shapes) = (self.arena.all::<Proxy>(), self.arena.all::<ShapeRecord>());
        let mut search = Search::new(&self.books.levels, proxies, Bounds::around(bounds));
        let mut walk = None::<(Map, Window)>;
        core::iter::from_fn(move || {
            loop {
                if TILE_MAPS
                    && let Some((map, window)) = &mut walk
                    && let Some(run) = window.next_run(&map.grid)
                {
                    return Some(map.index_of(&run));
                }
                let shape = search.next(proxies)?;
                if !shapes[shape].is_map() {
                    return Some(shape);
                }
                walk = self.walk_over(shape, search.bounds(), runs);
            }
        })
    }

    #[inline(never)]
    fn walk_over(&self, shape: usize, bounds: Bounds, runs: Runs) -> Option<(Map<'_>, Window)> {
        let mut map = self.stored_shapes().maps.with(shape)?;
        if runs == Runs::CellByCell {
            map.grid = map.grid.cell_by_cell();
        }
        Some((
            map,
            map.grid
                .window(self.shape_at(shape).body().pose(), bounds.to_aabb()),
        ))
    }

    /// Those of them that a filter accepts.
    fn candidates(
        &self,
        bounds: Aabb,
        filter: QueryFilter,
        runs: Runs,
    ) -> impl Iterator<Item = usize> {
        let bodies = self.arena.all::<BodyRecord>();
        self.parts_near(bounds, runs).filter(move |&index| {
            let shape = self.shape_at(index).record;
            filter.accepts(shape, &bodies[usize::from(shape.body)])
        })
    }
}

fn unturned(piece: &Piece, position: Vec2) -> Placed<'_> {
    let rotation = Rotation::IDENTITY;
    Placed {
        piece,
        pool: &[],
        pose: Pose { position, rotation },
    }
}

fn check_point(point: Vec2) -> Result<Vec2, Error> {
    vector_within("query position", point, MAX_DISTANCE)
}

fn check_travel(travel: Vec2) -> Result<Vec2, Error> {
    vector_within("query travel", travel, 2.0 * MAX_DISTANCE)
}

fn check_pose(pose: Pose) -> Result<Pose, Error> {
    check_point(pose.position)?;
    within("cosine of the query's angle", pose.rotation.cos, 1.001)?;
    Ok(pose)
}
