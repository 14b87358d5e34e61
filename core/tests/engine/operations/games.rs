//! The turns that a game takes: maps, characters, changes of kind, and saving.

use tumblebox::{Approach, Body, BodyKind, Character, Material, Shape, Tile, TileMap};

use super::Game;

/// Gives each verdict to some pairs.
pub fn hook(approach: &mut Approach) {
    match approach.shapes[1].to_bits() % 3 {
        0 => approach.let_pass(),
        1 => approach.set_restitution(0.9).expect("it is in range"),
        _ => {}
    }
}

impl Game<'_> {
    fn tile(&mut self) -> Tile {
        let form = Tile::from_bits(self.choose.below(15) as u8);
        let tile = [Tile::EMPTY, Tile::EMPTY, Tile::SOLID, form][self.choose.below(4)];
        tile.material(self.choose.below(2) as u8)
    }

    pub(super) fn add_map(&mut self) -> Option<()> {
        let tiles: Vec<_> = (0..20).map(|_| self.tile()).collect();
        let materials = [Material::new().surface_speed(self.choose.signed(3.0))];
        let map = TileMap::new(10, 2, self.choose.number(0.2, 0.6))
            .tiles(&tiles)
            .materials(&materials);
        let shape = self
            .choose
            .watched(Shape::tile_map(&map).offset((-2.0, -1.0)));
        let (kind, body) = match self.choose.one_in(3) {
            true => (
                BodyKind::Kinematic,
                Body::kinematic().spin(self.choose.signed(2.0)),
            ),
            false => (BodyKind::Fixed, Body::fixed()),
        };
        let body = body.at(self.choose.vector(1.5));
        self.add(kind, body, &[shape])
    }

    pub(super) fn set_tile(&mut self) -> Option<()> {
        let maps: Vec<_> = self
            .world
            .shapes()
            .filter(|it| it.tile((0, 0)).is_ok())
            .map(|it| it.id())
            .collect();
        let (map, tile) = (self.choose.pick(&maps)?, self.tile());
        let cell = (self.choose.below(11) as u16, self.choose.below(2) as u16);
        self.call(true, |world| world.shape_mut(map)?.set_tile(cell, tile))?;
        assert_eq!(
            self.world.shape(map).and_then(|map| map.tile(cell)),
            Ok(tile)
        );
        Some(())
    }

    pub(super) fn recast(&mut self) -> Option<()> {
        let (body, is_enabled) = (self.pick_body()?, self.choose.one_in(2));
        if self.choose.one_in(2) {
            return self.call(body.is_live, |world| {
                world
                    .body_mut(body.id)
                    .map(|mut it| it.set_enabled(is_enabled))
            });
        }
        let kind = self
            .choose
            .pick(&[BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic])?;
        self.call(body.is_live, |world| {
            world.body_mut(body.id)?.set_kind(kind)
        })?;
        self.model
            .bodies
            .iter_mut()
            .find(|it| it.id == body.id)?
            .kind = kind;
        Some(())
    }

    pub(super) fn move_character(&mut self) -> Option<()> {
        let kinematic = self
            .model
            .bodies
            .iter()
            .filter(|it| it.kind == BodyKind::Kinematic);
        let body = self
            .choose
            .pick(&kinematic.map(|it| it.id).collect::<Vec<_>>())?;
        let character = Character::new(body)
            .max_slope(self.choose.number(0.0, 1.5))
            .step_height(self.choose.number(0.0, 0.5));
        let (character, velocity) = (
            character.drop_through(self.choose.one_in(4)),
            self.choose.vector(8.0),
        );
        (0..8).try_for_each(|_| {
            let moved = self.call(true, |world| {
                world.move_character(character, velocity, 1.0 / 60.0)
            })?;
            assert!(moved.velocity.is_finite(), "{moved:?}");
            self.tick(1.0 / 60.0)
        })
    }

    /// Makes the twin anew from the world's bytes. It must go on giving the same answers.
    pub(super) fn save(&mut self) -> Option<()> {
        let mut bytes = vec![0; self.world.saved_size()];
        self.world.save(&mut bytes).expect("it is as large");
        self.twin.load(&bytes).expect("it was saved just now");
        assert_eq!(
            (self.twin.state_hash(), self.twin.memory()),
            (self.world.state_hash(), self.world.memory())
        );
        self.model.check(&self.twin);
        Some(())
    }
}
