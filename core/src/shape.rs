//! The description of a shape that is yet to be added.

use crate::error::{Error, in_range};
use crate::geometry::{Footprint, Outline};
use crate::limits::MAX_DENSITY;
use crate::material::Material;
#[cfg(feature = "materials")]
use crate::material::Mix;
use crate::math::Vec2;
use crate::store::ShapeFlags;

/// Describes a shape in its body's frame: its outline, its material and what it collides with.
///
/// [`World::add_body`](crate::World::add_body) and [`World::add_shape`](crate::World::add_shape)
/// check the values and copy the points.
///
/// ```
/// # use tumblebox::Shape;
/// let plank = Shape::rectangle(2.0, 0.1).friction(0.8).density(20.0);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Shape<'p> {
    pub(crate) outline: Outline<'p>,
    pub(crate) density: f32,
    pub(crate) material: Material,
    pub(crate) tag: u32,
    #[cfg(feature = "tiles")]
    pub(crate) map: Option<&'p crate::TileMap<'p>>,
    pub(crate) layers: u32,
    pub(crate) mask: u32,
    pub(crate) flags: ShapeFlags,
}

impl<'p> Shape<'p> {
    const fn new(outline: Outline<'p>) -> Self {
        Self {
            outline,
            density: 1.0,
            material: Material::new(),
            tag: 0,
            #[cfg(feature = "tiles")]
            map: None,
            layers: 1,
            mask: u32::MAX,
            flags: ShapeFlags::empty(),
        }
    }

    /// A rectangle centred on the body's origin, in metres.
    pub const fn rectangle(width: f32, height: f32) -> Self {
        Self::new(Outline::rectangle(width, height))
    }

    /// A square centred on the body's origin.
    pub const fn square(side: f32) -> Self {
        Self::rectangle(side, side)
    }

    /// Moves it away from the body's origin.
    pub fn offset(mut self, offset: impl Into<Vec2>) -> Self {
        self.outline = self.outline.offset(offset.into());
        self
    }

    /// Turns it about its own origin, in radians, before any [`offset`](Self::offset).
    pub fn angle(mut self, angle: f32) -> Self {
        self.outline = self.outline.angle(angle);
        self
    }

    /// Its mass for each square metre, in kg. The default is 1.
    pub const fn density(mut self, density: f32) -> Self {
        self.density = density;
        self
    }

    /// Its coefficient of friction. The default is 0.6; a pair has the geometric mean of its two.
    pub const fn friction(mut self, friction: f32) -> Self {
        self.material.friction = friction;
        self
    }

    /// How it bounces: from 0, the default, to 1 for no loss. More than that adds energy, as a
    /// pinball bumper does. A pair has the larger of its two.
    pub const fn restitution(mut self, restitution: f32) -> Self {
        self.material.restitution = restitution;
        self
    }

    /// Its friction, its restitution and the rest, all at once.
    pub const fn material(mut self, material: Material) -> Self {
        self.material = material;
        self
    }

    /// A number of your own, to tell later what the shape stands for. Events have it.
    pub const fn tag(mut self, tag: u32) -> Self {
        self.tag = tag;
        self
    }

    /// The layers that it lies on, a bit for each. The default is the first, `1`.
    pub const fn layers(mut self, layers: u32) -> Self {
        self.layers = layers;
        self
    }

    /// The layers that it collides with; by default, all. Two shapes collide if each lies on a
    /// layer in the other's mask.
    ///
    /// ```
    /// # use tumblebox::Shape;
    /// const PLAYER: u32 = 1 << 1;
    /// const SHOTS: u32 = 1 << 2;
    /// let shot = Shape::square(0.1).layers(SHOTS).mask(!(PLAYER | SHOTS));
    /// ```
    pub const fn mask(mut self, mask: u32) -> Self {
        self.mask = mask;
        self
    }

    /// Its outline, if a query can take that.
    pub(crate) fn query_outline(&self) -> Result<&Outline<'p>, Error> {
        if self.outline.is_concave() || self.flags.contains(ShapeFlags::MAP) {
            return Err(Error::NotApplicable {
                reason: "a query takes a convex shape or a chain, and no concave shape or tile map",
            });
        }
        Ok(&self.outline)
    }

    pub(crate) fn check(&self) -> Result<Footprint, Error> {
        check_density(self.density)?;
        self.material.check()?;
        #[cfg(feature = "tiles")]
        if let Some(map) = self.map {
            map.check()?;
            if self.outline.angle != 0.0 {
                return Err(Error::NotApplicable {
                    reason: "a tile map has no angle of its own; turn its body",
                });
            }
        }
        self.outline.footprint()
    }
}

#[cfg(feature = "tiles")]
impl<'p> Shape<'p> {
    /// A [`TileMap`](crate::TileMap), with its lower left corner at the body's origin.
    pub fn tile_map(map: &'p crate::TileMap<'p>) -> Self {
        let size = map.size();
        Self {
            map: Some(map),
            flags: ShapeFlags::MAP,
            ..Self::rectangle(size.x, size.y)
        }
    }
}

#[cfg(feature = "materials")]
impl Shape<'_> {
    /// Makes it a conveyor: its surface runs clockwise around it, in m/s, so a positive speed carries
    /// what lies on top to the right.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// world.add_body(Body::fixed(), &[Shape::rectangle(8.0, 0.2).surface_speed(1.5)])?;
    /// let parcel = world.add_body(Body::dynamic().at((0.0, 0.3)), &[Shape::square(0.4)])?;
    /// world.step(1.0)?;
    /// assert!((world.body(parcel)?.velocity().x - 1.5).abs() < 0.01);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub const fn surface_speed(mut self, speed: f32) -> Self {
        self.material.surface_speed = speed;
        self
    }

    /// Slows what is round as it rolls, with a torque of up to this times its radius times the normal
    /// force. A ball then stays on a slope whose tangent is less. A pair has the larger of its two.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// # #[cfg(feature = "shapes")] {
    /// world.add_body(Body::fixed(), &[Shape::rectangle(8.0, 0.2).rolling_resistance(0.1)])?;
    /// let ball = Body::dynamic().at((0.0, 0.2)).velocity((1.0, 0.0)).spin(-10.0);
    /// let ball = world.add_body(ball, &[Shape::circle(0.1)])?;
    /// for _ in 0..180 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!(world.body(ball)?.is_asleep());
    /// # }
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub const fn rolling_resistance(mut self, resistance: f32) -> Self {
        self.material.rolling_resistance = resistance;
        self
    }

    /// How its friction mixes with another's, instead of by the geometric mean.
    pub const fn friction_mix(mut self, rule: Mix) -> Self {
        self.flags = self.flags.with_mix(ShapeFlags::FRICTION_MIX, Some(rule));
        self
    }

    /// How its restitution mixes with another's, instead of by the larger.
    ///
    /// ```
    /// # use tumblebox::{Mix, Shape};
    /// // A ball of 0.95 now leaves it at 0.7 of its speed.
    /// let cushion = Shape::rectangle(2.5, 0.1).restitution(0.7).restitution_mix(Mix::Min);
    /// ```
    pub const fn restitution_mix(mut self, rule: Mix) -> Self {
        self.flags = self.flags.with_mix(ShapeFlags::RESTITUTION_MIX, Some(rule));
        self
    }
}

#[cfg(feature = "shapes")]
impl<'p> Shape<'p> {
    /// A disc centred on the body's origin.
    pub const fn circle(radius: f32) -> Self {
        Self::new(Outline::circle(radius))
    }

    /// All that lies within `radius` of the line from `start` to `end`.
    pub fn capsule(start: impl Into<Vec2>, end: impl Into<Vec2>, radius: f32) -> Self {
        Self::new(Outline::capsule(start.into(), end.into(), radius))
    }

    /// The convex hull of any number of points, in any order.
    ///
    /// ```
    /// # use tumblebox::{Shape, Vec2};
    /// let corners = [(-1.0, 0.0), (0.0, 1.5), (1.0, 0.0)].map(Vec2::from);
    /// let roof = Shape::polygon(&corners);
    /// ```
    pub const fn polygon(points: &'p [Vec2]) -> Self {
        Self::rounded_polygon(points, 0.0)
    }

    /// All that lies within `rounding` of the convex hull of the points.
    pub const fn rounded_polygon(points: &'p [Vec2], rounding: f32) -> Self {
        Self::new(Outline::polygon(points, rounding))
    }

    /// All that an outline encloses, which may have dents. The points go round it either way, and
    /// there may be up to [`MAX_CONCAVE_POINTS`](crate::limits::MAX_CONCAVE_POINTS). It is kept as a
    /// few convex polygons with one id.
    ///
    /// ```
    /// # use tumblebox::{Body, Error, Shape, Vec2, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let arrow = [(0.0, 0.0), (2.0, 1.0), (0.0, 2.0), (1.0, 1.0)].map(Vec2::from);
    /// let arrow = world.add_body(Body::dynamic(), &[Shape::concave(&arrow)])?;
    /// assert_eq!(world.body(arrow)?.mass(), 1.0);
    ///
    /// let bow_tie = [(0.0, 0.0), (2.0, 1.0), (2.0, 0.0), (0.0, 1.0)].map(Vec2::from);
    /// let refusal = world.add_body(Body::dynamic(), &[Shape::concave(&bow_tie)]);
    /// assert!(matches!(refusal, Err(Error::SelfCrossing { sides: [0, 2], .. })));
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub const fn concave(points: &'p [Vec2]) -> Self {
        Self::new(Outline::concave(points))
    }

    /// A line with no thickness and no mass, solid from both sides.
    pub fn segment(start: impl Into<Vec2>, end: impl Into<Vec2>) -> Self {
        Self::new(Outline::segment(start.into(), end.into()))
    }

    /// Segments from each point to the next, for terrain. Nothing catches where they meet.
    pub const fn chain(points: &'p [Vec2]) -> Self {
        Self::new(Outline::chain(points, false))
    }

    /// A [`chain`](Self::chain) whose last point is joined to its first.
    pub const fn chain_loop(points: &'p [Vec2]) -> Self {
        Self::new(Outline::chain(points, true))
    }
}

#[cfg(feature = "events")]
impl Shape<'_> {
    /// Asks for an [`Event`](crate::Event) when it begins to touch, hits or leaves another shape.
    pub const fn events(mut self) -> Self {
        self.flags = self.flags.union(ShapeFlags::EVENTS);
        self
    }

    /// Makes it weightless and lets everything through, with a begin and an end
    /// [`Event`](crate::Event) for each shape that overlaps it.
    ///
    /// ```
    /// # use tumblebox::{Body, EventKind, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// world.add_body(Body::fixed(), &[Shape::rectangle(4.0, 0.1).sensor()])?;
    /// world.add_body(Body::dynamic().at((0.0, 1.0)), &[Shape::square(0.2)])?;
    /// let mut goals = 0;
    /// for _ in 0..60 {
    ///     world.step_with_events(1.0 / 60.0, |event| {
    ///         goals += u32::from(event.kind == EventKind::Begin);
    ///     })?;
    /// }
    /// assert_eq!(goals, 1);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub const fn sensor(mut self) -> Self {
        self.flags = self.flags.union(ShapeFlags::SENSOR);
        self
    }

    /// Makes it a platform that is solid only for what lands on it from its own +y side, which
    /// [`angle`](Self::angle) turns: at a quarter turn it is a gate that lets things through to the left.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// world.add_body(Body::fixed().at((0.0, 1.0)), &[Shape::rectangle(4.0, 0.2).one_way()])?;
    /// let jumper = world.add_body(Body::dynamic().velocity((0.0, 6.0)), &[Shape::square(0.4)])?;
    /// for _ in 0..120 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!((world.body(jumper)?.position().y - 1.3).abs() < 0.002);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub const fn one_way(mut self) -> Self {
        self.flags = self.flags.union(ShapeFlags::ONE_WAY);
        self
    }

    /// Has the hook of [`World::step_with_hook`](crate::World::step_with_hook) called whenever it is
    /// about to touch another shape.
    pub const fn hooked(mut self) -> Self {
        self.flags = self.flags.union(ShapeFlags::HOOKED);
        self
    }
}

pub(crate) fn check_density(density: f32) -> Result<f32, Error> {
    in_range("density", density, 0.0, MAX_DENSITY)
}
