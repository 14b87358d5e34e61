//! Which shapes a query may find.

use crate::BodyId;
use crate::solver::BodyRecord;
use crate::store::{ShapeFlags, ShapeRecord};

/// Which shapes a query may find. By default: all but sensors.
///
/// Queries see the true outlines, without [`skin`](crate::Settings::skin), and one-way platforms
/// from both sides unless they are told to respect them. They never find a disabled body.
///
/// ```
/// # use tumblebox::{Body, QueryFilter, Shape, World};
/// # let mut buffer = [0; 1024];
/// # let mut world = World::new(&mut buffer);
/// const SCENERY: u32 = 1 << 1;
/// let player = world.add_body(Body::dynamic(), &[Shape::square(1.0)])?;
/// for filter in [QueryFilter::new().ignore(player), QueryFilter::new().mask(SCENERY)] {
///     assert_eq!(world.overlap_point((0.0, 0.0), filter)?.count(), 0);
/// }
/// # Ok::<(), tumblebox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct QueryFilter {
    mask: u32,
    ignored: Option<BodyId>,
    finds_sensors: bool,
    pub(super) respects_one_way: bool,
}

impl QueryFilter {
    /// Finds every shape that lies on any layer and is not a sensor.
    pub const fn new() -> Self {
        Self {
            mask: u32::MAX,
            ignored: None,
            finds_sensors: false,
            respects_one_way: false,
        }
    }

    /// Finds only shapes that lie on one of these [`layers`](crate::Shape::layers).
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Skips the shapes of one body, such as the one that asks. It may have been removed since.
    pub const fn ignore(mut self, body: BodyId) -> Self {
        self.ignored = Some(body);
        self
    }

    /// Finds sensors too.
    #[cfg(feature = "events")]
    pub const fn with_sensors(mut self) -> Self {
        self.finds_sensors = true;
        self
    }

    /// Has a ray or a cast meet a one-way platform only where a body would land on it.
    #[cfg(feature = "events")]
    pub const fn respect_one_way(mut self) -> Self {
        self.respects_one_way = true;
        self
    }

    pub(super) fn accepts(&self, shape: &ShapeRecord, body: &BodyRecord) -> bool {
        shape.layers & self.mask != 0
            && (self.finds_sensors || !shape.is(ShapeFlags::SENSOR))
            && self
                .ignored
                .is_none_or(|ignored| ignored.to_bits() != body.serial)
            && !body.is_disabled()
    }
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::new()
    }
}
