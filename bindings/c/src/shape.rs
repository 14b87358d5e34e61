//! Shapes and their materials.

use core::mem::MaybeUninit;

use tumblebox::{Error, Material, Mix, Shape, ShapeMut};

use crate::error::{Fault, tbResult};
use crate::geometry::tbGeometry;
use crate::pointers::given;
use crate::values::*;
use crate::world::{answer, create, tbWorld, with_world};

/// How the frictions, or the restitutions, of two shapes make that of the pair: one of the TB_MIX
/// constants. Where the shapes differ, the higher constant counts.
pub type tbMix = u32;
/// The geometric mean of frictions, and the larger of restitutions.
pub const TB_MIX_DEFAULT: tbMix = 0;
/// Half their sum.
pub const TB_MIX_AVERAGE: tbMix = 1;
/// The root of their product.
pub const TB_MIX_GEOMETRIC_MEAN: tbMix = 2;
/// The smaller.
pub const TB_MIX_MIN: tbMix = 3;
/// Their product.
pub const TB_MIX_PRODUCT: tbMix = 4;
/// The larger.
pub const TB_MIX_MAX: tbMix = 5;
const MIXES: [Option<Mix>; 6] = [
    None,
    Some(Mix::Average),
    Some(Mix::GeometricMean),
    Some(Mix::Min),
    Some(Mix::Product),
    Some(Mix::Max),
];

/// What a shape, or a cell of a tile map, is made of. Begin with tbDefaultMaterial.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tbMaterial {
    /// Its coefficient of friction. The default is 0.6.
    pub friction: f32,
    /// How it bounces: from 0, the default, to 1 for no loss. More than that adds energy.
    pub restitution: f32,
    /// Makes it a conveyor: how fast its surface runs clockwise around it, in m/s.
    pub surface_speed: f32,
    /// Slows what is round as it rolls: from 0, the default, to 1.
    pub rolling_resistance: f32,
    /// Room for later fields, which must be zero.
    pub reserved: [u32; 2],
}

impl From<Material> for tbMaterial {
    fn from(material: Material) -> Self {
        Self {
            friction: material.friction,
            restitution: material.restitution,
            surface_speed: material.surface_speed,
            rolling_resistance: material.rolling_resistance,
            reserved: [0; 2],
        }
    }
}

impl tbMaterial {
    pub(crate) fn to_material(self) -> Result<Material, Fault> {
        if self.reserved != [0; 2] {
            return Err(Fault::Definition("tbDefaultMaterial"));
        }
        Ok(Material::new()
            .friction(self.friction)
            .restitution(self.restitution)
            .surface_speed(self.surface_speed)
            .rolling_resistance(self.rolling_resistance))
    }
}

/// A friction of 0.6, and nothing else.
#[unsafe(no_mangle)]
pub extern "C" fn tbDefaultMaterial() -> tbMaterial {
    Material::new().into()
}

/// Describes all of a shape but its outline. Begin with tbDefaultShapeDef.
#[repr(C)]
pub struct tbShapeDef {
    /// Its mass for each square metre, in kg. The default is 1.
    pub density: f32,
    /// What it is made of.
    pub material: tbMaterial,
    /// How its friction mixes with another's.
    pub friction_mix: tbMix,
    /// How its restitution mixes with another's.
    pub restitution_mix: tbMix,
    /// The layers that it lies on, a bit for each. The default is 1.
    pub layers: u32,
    /// The layers that it collides with; by default, all. Both shapes of a pair must agree.
    pub mask: u32,
    /// A number of your own, to tell later what it stands for.
    pub tag: u32,
    /// Makes it weightless and lets everything through, with a begin and an end event.
    pub is_sensor: bool,
    /// Makes it solid only for what lands on it from its own +y side.
    pub is_one_way: bool,
    /// Asks for an event when it begins to touch, hits or leaves another shape.
    pub enable_events: bool,
    /// Has the listener's hook called whenever it is about to touch another shape.
    pub enable_hook: bool,
    /// Leave this alone.
    pub reserved: tbReserved,
}

/// A solid shape of the default material that collides with everything.
#[unsafe(no_mangle)]
pub extern "C" fn tbDefaultShapeDef() -> tbShapeDef {
    tbShapeDef {
        density: 1.0,
        material: Material::new().into(),
        friction_mix: TB_MIX_DEFAULT,
        restitution_mix: TB_MIX_DEFAULT,
        layers: 1,
        mask: u32::MAX,
        tag: 0,
        is_sensor: false,
        is_one_way: false,
        enable_events: false,
        enable_hook: false,
        reserved: tbReserved::DEFAULT,
    }
}

impl tbShapeDef {
    pub(crate) fn apply_to<'p>(&self, outline: Shape<'p>) -> Result<Shape<'p>, Fault> {
        self.reserved.check("tbDefaultShapeDef")?;
        let mix = |rule| choice(rule, &MIXES, "tbMix");
        Ok(outline
            .density(self.density)
            .material(self.material.to_material()?)
            .with(mix(self.friction_mix)?, Shape::friction_mix)
            .with(mix(self.restitution_mix)?, Shape::restitution_mix)
            .layers(self.layers)
            .mask(self.mask)
            .tag(self.tag)
            .when(self.is_sensor, Shape::sensor)
            .when(self.is_one_way, Shape::one_way)
            .when(self.enable_events, Shape::events)
            .when(self.enable_hook, Shape::hooked))
    }
}

/// Adds a shape to a body, whose mass changes to match. `shape` gets its id, or zero, and may be
/// NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tbCreateShape(
    world: Option<&tbWorld>,
    body: tbBodyId,
    def: Option<&tbShapeDef>,
    geometry: Option<&tbGeometry>,
    shape: Option<&mut MaybeUninit<tbShapeId>>,
) -> tbResult {
    create(world, shape, |world| {
        let outline = given(geometry, "geometry")?.to_shape()?;
        let id = world.add_shape(body.into(), given(def, "def")?.apply_to(outline)?)?;
        Ok(id.into())
    })
}

/// Takes a shape or a tile map off its body, whose mass changes to match.
#[unsafe(no_mangle)]
pub extern "C" fn tbDestroyShape(world: Option<&tbWorld>, shape: tbShapeId) -> tbResult {
    with_world(world, |world| Ok(world.remove_shape(shape.into())?))
}

/// All about a shape, as it is now.
#[repr(C)]
pub struct tbShapeInfo {
    /// The body that it belongs to.
    pub body: tbBodyId,
    /// The smallest upright box around it, in the world.
    pub bounds: tbAABB,
    /// Its properties, fit to create another shape with.
    pub def: tbShapeDef,
    /// Room for later fields.
    pub reserved: [u32; 4],
}

/// Reads all about a shape.
#[unsafe(no_mangle)]
pub extern "C" fn tbShape_GetInfo(
    world: Option<&tbWorld>,
    shape: tbShapeId,
    info: Option<&mut MaybeUninit<tbShapeInfo>>,
) -> tbResult {
    answer(world, (info, "info"), |world| {
        let shape = world.shape(shape.into())?;
        let pieces = shape
            .body()
            .shapes()
            .filter(|piece| piece.id() == shape.id());
        let bounds = pieces.fold(shape.bounds(), |all, piece| all.union(piece.bounds()));
        Ok(tbShapeInfo {
            body: shape.body().id().into(),
            bounds: tbAABB {
                min: bounds.min.into(),
                max: bounds.max.into(),
            },
            def: tbShapeDef {
                density: shape.density(),
                material: shape.material().into(),
                friction_mix: number_of(shape.friction_mix(), &MIXES),
                restitution_mix: number_of(shape.restitution_mix(), &MIXES),
                layers: shape.layers(),
                mask: shape.mask(),
                tag: shape.tag(),
                is_sensor: shape.is_sensor(),
                is_one_way: shape.is_one_way(),
                enable_events: shape.has_events(),
                enable_hook: shape.is_hooked(),
                reserved: tbReserved::DEFAULT,
            },
            reserved: [0; 4],
        })
    })
}

/// Sets all that a shape is made of.
#[unsafe(no_mangle)]
pub extern "C" fn tbShape_SetMaterial(
    world: Option<&tbWorld>,
    shape: tbShapeId,
    material: Option<&tbMaterial>,
) -> tbResult {
    with_world(world, |world| {
        let material = given(material, "material")?.to_material()?;
        Ok(world.shape_mut(shape.into())?.set_material(material)?)
    })
}

fn change(
    world: Option<&tbWorld>,
    shape: tbShapeId,
    call: impl FnOnce(&mut ShapeMut) -> Result<(), Error>,
) -> tbResult {
    with_world(world, |world| {
        Ok(call(&mut world.shape_mut(shape.into())?)?)
    })
}

/// Sets a shape's mass for each square metre, in kg. Its body's mass changes to match.
#[unsafe(no_mangle)]
pub extern "C" fn tbShape_SetDensity(
    world: Option<&tbWorld>,
    shape: tbShapeId,
    density: f32,
) -> tbResult {
    change(world, shape, |shape| shape.set_density(density))
}

/// Sets the number that tells you what a shape stands for.
#[unsafe(no_mangle)]
pub extern "C" fn tbShape_SetTag(world: Option<&tbWorld>, shape: tbShapeId, tag: u32) -> tbResult {
    change(world, shape, |shape| shape.set_tag(tag))
}

/// Sets the layers that a shape lies on, and those that it collides with.
#[unsafe(no_mangle)]
pub extern "C" fn tbShape_SetFilter(
    world: Option<&tbWorld>,
    shape: tbShapeId,
    layers: u32,
    mask: u32,
) -> tbResult {
    change(world, shape, |shape| {
        shape.set_filter(layers, mask);
        Ok(())
    })
}
