//! Finding the pairs that a shape makes: with the shapes near it, and with the cells of maps.

use super::collider::Collider;
use crate::broad_phase::{Bounds, Levels, Proxy, Search};
use crate::geometry::{TILE_MAPS, Window};
use crate::solver::BodyRecord;
use crate::store::{Pair, PairKey};

/// A search under way. It borrows nothing, so all but the bounds can change between its results.
pub(crate) struct PairSearch {
    shape: usize,
    search: Search,
    /// What overlaps these is left out, unless it is a cell.
    known: Option<Bounds>,
    /// The cells that are being walked, the index of their map's shape, and that of the other.
    cells: Option<(Window, [u16; 2])>,
}

impl PairSearch {
    /// For all that the shape's own bounds overlap.
    #[inline]
    pub fn around(shape: usize, levels: &Levels, proxies: &[Proxy]) -> Self {
        Self::within(shape, Search::new(levels, proxies, proxies[shape].bounds))
    }

    /// For all that another search finds.
    #[inline]
    pub fn within(shape: usize, search: Search) -> Self {
        Self {
            shape,
            search,
            known: None,
            cells: None,
        }
    }

    /// Without the shapes that overlap `known`.
    #[inline]
    pub fn skipping(self, known: Option<Bounds>) -> Self {
        Self { known, ..self }
    }

    #[inline(always)]
    pub fn next_inline(
        &mut self,
        collider: &Collider,
        bodies: &[BodyRecord],
        proxies: &[Proxy],
    ) -> Option<Pair> {
        loop {
            if TILE_MAPS
                && self.cells.is_some()
                && let Some(pair) = self.next_cell(collider, bodies)
            {
                return Some(pair);
            }
            let other = self.search.next(proxies)?;
            let is_map =
                !collider.shapes.maps.is_empty() && self.meet_map(other, collider, bodies, proxies);
            if !is_map
                && !self
                    .known
                    .is_some_and(|known| known.overlaps(&proxies[other].bounds))
                && let Some(pair) = collider.pair_of(bodies, self.shape, other)
            {
                return Some(pair);
            }
        }
    }

    #[inline(never)]
    pub fn next(
        &mut self,
        collider: &Collider,
        bodies: &[BodyRecord],
        proxies: &[Proxy],
    ) -> Option<Pair> {
        self.next_inline(collider, bodies, proxies)
    }

    /// Returns whether either shape is a map, and begins the walk over its cells.
    #[inline(never)]
    fn meet_map(
        &mut self,
        other: usize,
        collider: &Collider,
        bodies: &[BodyRecord],
        proxies: &[Proxy],
    ) -> bool {
        let shapes = &collider.shapes;
        let (ends, bounds) = match [self.shape, other].map(|shape| shapes[shape].is_map()) {
            [false, false] => return false,
            [true, true] => return true,
            [true, false] => ([self.shape, other], proxies[other].bounds),
            [false, true] => ([other, self.shape], self.search.bounds()),
        };
        if let Some(map) = shapes.maps.with(ends[0]) {
            let body = &bodies[usize::from(shapes[ends[0]].body)];
            let window = map.window(body, bounds.to_aabb(), collider.substep);
            self.cells = Some((window, ends.map(|shape| shape as u16)));
        }
        true
    }

    #[inline(never)]
    fn next_cell(&mut self, collider: &Collider, bodies: &[BodyRecord]) -> Option<Pair> {
        let (mut window, ends @ [shape, other]) = self.cells.take()?;
        let map = collider.shapes.maps.with(shape.into())?;
        let run = window.next_run(&map.grid)?;
        // What keeps one cell from making a pair keeps them all.
        let pair = collider.pair_of(bodies, map.index_of(&run), other.into())?;
        self.cells = Some((window, ends));
        Some(pair)
    }
}

/// Whether a search would still find a pair.
#[inline(always)]
pub(super) fn is_near(
    key: PairKey,
    collider: &Collider,
    bodies: &[BodyRecord],
    proxies: &[Proxy],
) -> bool {
    let [a, b] = key.shape_indices();
    if collider.shapes.is_cell(a) {
        is_cell_near(key, collider, bodies, proxies[b].bounds)
    } else {
        proxies[a].bounds.overlaps(&proxies[b].bounds)
    }
}

#[inline(never)]
fn is_cell_near(key: PairKey, collider: &Collider, bodies: &[BodyRecord], bounds: Bounds) -> bool {
    collider
        .shapes
        .run(key.shapes[0].into())
        .is_some_and(|(map, run)| {
            let body = &bodies[usize::from(key.bodies[0])];
            map.window(body, bounds.to_aabb(), collider.substep)
                .meets(&run)
        })
}
