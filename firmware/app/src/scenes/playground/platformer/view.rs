//! The picture of `platformer`.

use tumblebox::draw::Camera;
use tumblebox::{Aabb, Geometry, ShapeRef, Tile, Vec2};

use super::super::scenery::{Picture, WOOD};
use super::hero::{HEIGHT, RADIUS};
use super::level::{
    self, BELT_SPEED, BELTS, CELL, CHECKPOINT, COIN, COIN_RADIUS, CRATE, CRATE_SIDE, GOAL, LAVA,
    LIFT, SEESAW, SIZE,
};
use super::{Platformer, SINKING, coins};
use crate::TICK;
use crate::paint::{Canvas, Color, Fixed, Rect, text};
use crate::scene::{Dashboard, Lab};

/// What is shown at the least, in metres.
const VIEW: Vec2 = Vec2::new(7.5, 5.0);
const SOIL: Color = Color::AMBER.shade(2);
const STONE: Color = Color::AMBER.shade(4);
const GRASS: Color = Color::GREEN.shade(8);

/// One that stays within the level. Cells are whole pixels, and so is its scrolling: nothing shimmers.
fn camera(scene: &Platformer, area: Rect) -> Camera {
    let pixels = Vec2::new(area.width() as f32, area.height() as f32);
    let fitting = Camera::fit(Aabb::new(Vec2::ZERO, VIEW), area.into()).scale();
    let scale = ((fitting * CELL) as u32).max(1) as f32 / CELL;
    let half = pixels * (0.5 / scale);
    let corner = |wanted: f32, room: f32| {
        (wanted.clamp(0.0, if room > 0.0 { room } else { 0.0 }) * scale) as u32 as f32 / scale
    };
    let (wanted, room) = (
        scene.focus + Vec2::Y * 0.5 - half,
        SIZE + Vec2::Y * 1.5 - half * 2.0,
    );
    let corner = Vec2::new(corner(wanted.x, room.x), corner(wanted.y, room.y));
    Camera::new(corner + half, scale, area.into())
}

pub fn layout(scene: &Platformer, lab: &Lab) -> (Dashboard, Camera) {
    let mut area = lab.stage;
    let dashboard = Dashboard::cut_across(&mut area, &lab.style);
    (dashboard, camera(scene, area))
}

pub fn draw(scene: &Platformer, canvas: &mut Canvas, lab: &Lab) {
    let (mut dashboard, camera) = layout(scene, lab);
    // Wrapped, so that it is as fine after days as at the start.
    let time = (lab.ticks % 36_000) as f32 * TICK;
    let picture = &mut Picture::new(canvas, camera);
    picture.sky(Color::SKY);
    picture.hills(Color::TEAL.shade(3));
    draw_things(picture, lab, time);
    draw_hero(picture, scene, lab);
    if let Some(map) = lab.world.shapes().next() {
        map.cells_in(picture.camera.view())
            .for_each(|cell| draw_cell(picture, &map, &cell, time));
    }

    let (coins, all) = coins(&lab.world);
    dashboard.clear(canvas);
    dashboard.readout(canvas, "coins", &text!("{coins}/{all}"), Color::ACCENT);
    dashboard.readout(
        canvas,
        "time",
        &text!("{} s", Fixed(scene.seconds(), 1)),
        Color::TEXT,
    );
    dashboard.readout(canvas, "falls", &text!("{}", scene.falls), Color::TEXT);
}

/// From 0 to 1 and back again as `phase` goes on by 1.
fn wave(phase: f32) -> f32 {
    (2.0 * (phase - libm::floorf(phase)) - 1.0).abs()
}

fn draw_cell(picture: &mut Picture, map: &ShapeRef, cell: &ShapeRef, time: f32) {
    let (Geometry::Tile { bounds, tile, .. }, Some(place)) = (cell.geometry(), cell.cell()) else {
        return;
    };
    let at = |x: f32, y: f32| bounds.min + Vec2::new(x, y) * CELL;
    let material = tile.material_number();
    if tile == Tile::ONE_WAY {
        picture.block(at(0.0, 0.72), bounds.max, WOOD.shade(5));
        picture.block(at(0.06, 0.82), bounds.max, WOOD);
    } else if material == LAVA {
        let swell = wave(0.7 * time + 0.37 * f32::from(place.column));
        picture.block(bounds.min, bounds.max, Color::CORAL.shade(8));
        picture.block(at(0.0, 0.6 + 0.2 * swell), bounds.max, Color::ORANGE);
        picture.disc(at(0.5, 0.85 + 0.2 * swell), 0.07, Color::AMBER.shade(13));
    } else if BELTS.contains(&material) {
        let way = if material == BELTS[0] { -1.0 } else { 1.0 };
        let phase = way * BELT_SPEED * time / CELL;
        let tooth = 0.7 * (phase - libm::floorf(phase));
        picture.block(bounds.min, bounds.max, Color::SLATE.shade(3));
        picture.block(at(0.0, 0.78), bounds.max, Color::INK);
        picture.block(at(tooth, 0.84), at(tooth + 0.3, 1.0), Color::ACCENT);
        let [tail, tip] = [0.5 - 0.2 * way, 0.5 + 0.25 * way];
        picture.polygon(
            [at(tail, 0.14), at(tip, 0.39), at(tail, 0.64)],
            Color::SLATE.shade(10),
        );
    } else if tile == Tile::SOLID {
        picture.block(bounds.min, bounds.max, SOIL);
        let scatter = (place.column * 7 + place.row * 13) % 11;
        if scatter < 4 {
            let stone = Vec2::new(
                0.12 + 0.17 * f32::from(scatter),
                0.15 + 0.12 * f32::from(scatter * 3 % 4),
            );
            picture.block(
                at(stone.x, stone.y),
                at(stone.x + 0.2, stone.y + 0.13),
                STONE,
            );
        }
        if map
            .tile((place.column, place.row + 1))
            .is_ok_and(|above| above == Tile::EMPTY)
        {
            picture.block(at(0.0, 0.78), bounds.max, GRASS);
        }
    } else {
        let height = |x: f32| {
            tile.corners()
                .filter(|corner| corner.x == x)
                .fold(0.0, |top, corner| corner.y.clamp(top, 1.0))
        };
        let [left, right] = [0.0, 1.0].map(|x| at(x, height(x)));
        let turf = Vec2::Y * (0.26 * CELL);
        picture.polygon([bounds.min, at(1.0, 0.0), right, left], SOIL);
        picture.polygon([left, right, right - turf, left - turf], GRASS);
    }
}

fn draw_things(picture: &mut Picture, lab: &Lab, time: f32) {
    let (world, view) = (&lab.world, picture.camera.view().grown(2.5));
    let is_seen = |place: &Vec2| (view.min.x..view.max.x).contains(&place.x);
    for tag in [CHECKPOINT, GOAL] {
        for place in level::places(tag).filter(is_seen) {
            let is_ahead = world
                .shapes()
                .any(|shape| shape.tag() == tag && shape.bounds().max.x < place.x + CELL);
            draw_flag(
                picture,
                place - Vec2::Y * (0.5 * CELL),
                tag == GOAL,
                !is_ahead,
                time,
            );
        }
    }
    for coin in world.shapes().filter(|shape| shape.tag() == COIN) {
        let center = coin.bounds().center();
        let center = center + Vec2::Y * (0.08 * wave(0.8 * time + 0.3 * center.x) - 0.04);
        picture.disc(center, COIN_RADIUS, Color::AMBER.shade(7));
        picture.disc(center, 0.78 * COIN_RADIUS, Color::AMBER.shade(12));
        picture.line(
            center - Vec2::Y * 0.07,
            center + Vec2::Y * 0.07,
            0.05,
            Color::AMBER.shade(7),
        );
    }
    for body in world.bodies().filter(|body| is_seen(&body.position())) {
        let at = body.position();
        match body.tag() {
            CRATE => picture.crate_body(&body, CRATE_SIDE, WOOD),
            SEESAW => {
                picture.polygon(
                    [at, at + Vec2::new(0.4, -0.8), at - Vec2::new(0.4, 0.8)],
                    Color::SLATE.shade(7),
                );
                picture.body(&body, Color::AMBER);
            }
            LIFT => {
                picture.line((at.x, 0.0), at, 0.12, Color::SLATE.shade(7));
                picture.body(&body, Color::TEAL);
            }
            _ => {}
        }
    }
}

fn draw_flag(picture: &mut Picture, foot: Vec2, is_goal: bool, is_reached: bool, time: f32) {
    let top = foot + Vec2::Y * if is_goal { 2.2 } else { 1.5 };
    let color = match (is_reached, is_goal) {
        (true, _) => Color::GREEN,
        (false, true) => Color::ACCENT,
        (false, false) => Color::TEXT,
    };
    let tip = top + Vec2::new(0.7, 0.1 * wave(time) - 0.3);
    picture.polygon([top, tip, top - Vec2::Y * 0.5], color);
    picture.line(foot, top, 0.06, Color::FAINT_TEXT);
}

fn draw_hero(picture: &mut Picture, scene: &Platformer, lab: &Lab) {
    let (hero, Ok(feet)) = (&scene.hero, scene.feet(&lab.world)) else {
        return;
    };
    let sunk = HEIGHT * f32::from(scene.sunk) / f32::from(SINKING);
    let at = |x: f32, y: f32| feet + Vec2::new(hero.facing * x, y - sunk);
    let stride = match (hero.is_on_floor(), hero.velocity.x != 0.0) {
        (false, _) => 0.14,
        (true, true) => 0.28 * wave(1.2 * feet.x) - 0.14,
        (true, false) => 0.08,
    };
    for (reach, shade) in [(-stride, 5), (stride, 7)] {
        picture.line(
            at(0.5 * reach, 0.26),
            at(reach, 0.0),
            0.11,
            Color::PINK.shade(shade),
        );
    }
    let (hips, head) = (at(0.0, 0.16 + RADIUS), at(0.0, HEIGHT - RADIUS));
    picture.line(hips, head, 2.0 * RADIUS, Color::PINK);
    picture.disc(hips, RADIUS, Color::PINK);
    picture.disc(head, RADIUS, Color::PINK);
    picture.disc(at(0.09, 0.58), 0.1, Color::TEXT);
    picture.disc(at(0.12, 0.58), 0.05, Color::INK);
}
