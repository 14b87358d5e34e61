//! Finds the shapes whose bounds overlap a box.
//!
//! Bounds are kept sorted along one axis, so a search looks only at a window as wide as the box
//! plus the widest of them. The few that would make that window wide, such as floors, and those
//! just added, lie unsorted after the rest.

use bytemuck::{Pod, Zeroable};

use crate::arena::{Record, Region};
use crate::math::{Aabb, Vec2, max};
use crate::rolled::Rolled;
use crate::sort::{sort_by_key, swap};

/// How many times the usual width a shape may have and still be sorted.
const WIDE: f32 = 3.0;

/// A shape's bounds.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Proxy {
    /// With x and y exchanged if the order is `transposed`.
    bounds: Aabb,
    pub shape: u16,
    pub body: u16,
}

impl Proxy {
    /// A proxy that still has to be placed.
    pub fn new(shape: u16, body: u16) -> Self {
        Self {
            bounds: Aabb::default(),
            shape,
            body,
        }
    }

    fn width(&self) -> f32 {
        self.bounds.size().x
    }
}

impl Record for Proxy {
    const REGION: Region = Region::Proxies;
}

/// Where a shape's proxy is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Rank(pub u32);

impl Record for Rank {
    const REGION: Region = Region::Ranks;
}

/// How the proxies are ordered.
#[derive(Clone, Copy, Default)]
pub(crate) struct Order {
    /// This many, from the first, are sorted by their lower x.
    sorted: usize,
    /// No sorted proxy is wider than this.
    widest: f32,
    /// Whether x and y are exchanged, because the world is taller than it is wide.
    transposed: bool,
}

impl Order {
    /// Starts a search for all that overlaps `bounds`.
    pub fn search(&self, proxies: &[Proxy], bounds: Aabb) -> Search {
        let bounds = self.oriented(bounds);
        let window_start = bounds.min.x - self.widest;
        Search {
            bounds,
            next: proxies[..self.sorted].partition_point(|it| it.bounds.min.x < window_start),
            sorted: self.sorted,
        }
    }

    /// Takes note that the proxy at `rank` is gone.
    pub fn forget(&mut self, rank: usize) {
        self.sorted -= usize::from(rank < self.sorted);
    }

    fn oriented(&self, bounds: Aabb) -> Aabb {
        if self.transposed {
            transpose(bounds)
        } else {
            bounds
        }
    }
}

/// A search under way. It borrows nothing, so the world can change between its results.
pub(crate) struct Search {
    bounds: Aabb,
    next: usize,
    sorted: usize,
}

impl Search {
    #[inline]
    pub fn next<'p>(&mut self, proxies: &'p [Proxy]) -> Option<&'p Proxy> {
        let bounds = self.bounds;
        loop {
            // Most of the window lies above or below, so that is tested first.
            let mut rest = proxies.get(self.next..)?.iter();
            let proxy = rest.find(|it| {
                (it.bounds.min.y <= bounds.max.y && it.bounds.max.y >= bounds.min.y)
                    || it.bounds.min.x > bounds.max.x
            })?;
            self.next = proxies.len() - rest.len();
            if proxy.bounds.min.x > bounds.max.x {
                self.next = self.next.max(self.sorted);
            } else if proxy.bounds.max.x >= bounds.min.x {
                return Some(proxy);
            }
        }
    }
}

pub(crate) struct BroadPhase<'t> {
    pub proxies: &'t mut [Proxy],
    /// By shape.
    pub ranks: &'t mut [Rank],
    pub order: &'t mut Order,
}

impl BroadPhase<'_> {
    /// Starts a search for all that overlaps the bounds of `shape`, itself included.
    #[inline]
    pub fn search_around(&self, shape: usize) -> Search {
        let (rank, sorted) = (self.ranks[shape].0 as usize, self.order.sorted);
        let bounds = self.proxies[rank].bounds;
        let window_start = bounds.min.x - self.order.widest;
        // The window starts a little before the shape itself, if that is among the sorted.
        let mut before = self.proxies[..rank.min(sorted)].iter();
        let last_outside = before.rposition(|it| it.bounds.min.x < window_start);
        Search {
            bounds,
            next: last_outside.map_or(0, |it| it + 1),
            sorted,
        }
    }

    /// Gives `shape` new bounds.
    pub fn place(&mut self, shape: usize, bounds: Aabb) {
        let mut rank = self.ranks[shape].0 as usize;
        let bounds = self.order.oriented(bounds);
        self.proxies[rank].bounds = bounds;
        if rank >= self.order.sorted {
            return;
        }
        self.order.widest = max(self.order.widest, bounds.size().x);
        while rank > 0 && self.proxies[rank - 1].bounds.min.x > bounds.min.x {
            rank -= 1;
            self.swap_with_next(rank);
        }
        while rank + 1 < self.order.sorted && self.proxies[rank + 1].bounds.min.x < bounds.min.x {
            self.swap_with_next(rank);
            rank += 1;
        }
    }

    #[inline(never)]
    fn swap_with_next(&mut self, rank: usize) {
        swap(self.proxies, rank, rank + 1);
        self.ranks[usize::from(self.proxies[rank].shape)].0 -= 1;
        self.ranks[usize::from(self.proxies[rank + 1].shape)].0 += 1;
    }

    /// Chooses the axis, and what to sort along it, afresh.
    #[inline(never)]
    pub fn rebalance(&mut self) {
        let spread = self.spread();
        if spread.y > 2.0 * spread.x {
            self.order.transposed ^= true;
            for proxy in self.proxies.iter_mut().rolled() {
                proxy.bounds = transpose(proxy.bounds);
            }
        }

        // The first mean is skewed by the very shapes that it is meant to find.
        let limit = WIDE * self.mean_width_below(WIDE * self.mean_width_below(f32::MAX));
        (self.order.sorted, self.order.widest) = (0, 0.0);
        for rank in (0..self.proxies.len()).rolled() {
            let width = self.proxies[rank].width();
            if width <= limit {
                swap(self.proxies, rank, self.order.sorted);
                self.order.sorted += 1;
                self.order.widest = max(self.order.widest, width);
            }
        }
        sort_by_key(&mut self.proxies[..self.order.sorted], |it| it.bounds.min.x);
        self.renumber();
    }

    /// Makes the ranks agree with the proxies.
    pub fn renumber(&mut self) {
        for (rank, proxy) in self.proxies.iter().enumerate().rolled() {
            self.ranks[usize::from(proxy.shape)] = Rank(rank as u32);
        }
    }

    /// The summed distance of the proxies from their mean, along each axis.
    fn spread(&self) -> Vec2 {
        let corners = || self.proxies.iter().rolled().map(|proxy| proxy.bounds.min);
        let mean = corners().fold(Vec2::ZERO, |sum, it| sum + it) / self.proxies.len() as f32;
        corners().fold(Vec2::ZERO, |sum, it| {
            sum + Vec2::new((it.x - mean.x).abs(), (it.y - mean.y).abs())
        })
    }

    #[inline(never)]
    fn mean_width_below(&self, limit: f32) -> f32 {
        let widths = self.proxies.iter().rolled().map(Proxy::width);
        let (sum, count) = widths
            .filter(|&width| width <= limit)
            .fold((0.0, 0.0), |(sum, count), width| (sum + width, count + 1.0));
        sum / max(count, 1.0)
    }
}

fn transpose(Aabb { min, max }: Aabb) -> Aabb {
    Aabb {
        min: Vec2::new(min.y, min.x),
        max: Vec2::new(max.y, max.x),
    }
}
