//! Scripted players, who see where the block hangs and have only the button.

use super::*;
use crate::Panel;

/// Drops each block as it passes `aim`, until the level ends.
fn play(game: &mut Tower, aim: f32) -> Result<Phase, Error> {
    for _ in 0..60 * 120 {
        let press = match game.phase {
            Phase::Aiming { block, .. } => {
                (game.world.body(block)?.position().x - aim).abs() < 0.04
            }
            Phase::Settling { .. } => false,
            ended => return Ok(ended),
        };
        game.tick(press)?;
        let memory = game.world.memory();
        assert!(
            memory.used + memory.cache < ARENA_BYTES * 3 / 4,
            "{memory:?}"
        );
    }
    panic!("the level never ended");
}

fn press(game: &mut Tower) -> Result<(), Error> {
    game.tick(false)?;
    game.tick(true)
}

#[test]
fn a_good_aim_wins_every_level_and_starts_again() -> Result<(), Error> {
    let mut buffer = [0; ARENA_BYTES];
    let mut game = Tower::new(&mut buffer)?;
    for level in 1..=LEVELS {
        let ending = if level < LEVELS {
            Phase::Cleared
        } else {
            Phase::Won
        };
        assert_eq!((play(&mut game, 0.0)?, game.level), (ending, level));
        assert_eq!((game.blocks_used, game.lives), (5, LIVES));
        press(&mut game)?;
    }
    assert_eq!((game.level, game.blocks_used), (1, 0));
    Ok(())
}

#[test]
fn three_blocks_in_the_sea_lose_the_game() -> Result<(), Error> {
    let mut buffer = [0; ARENA_BYTES];
    let mut game = Tower::new(&mut buffer)?;
    assert_eq!(play(&mut game, 1.9)?, Phase::Lost);
    assert_eq!((game.blocks_used, game.lives), (3, 0));
    press(&mut game)?;
    assert_eq!(game.lives, LIVES);
    Ok(())
}

#[test]
fn a_held_button_drops_one_block() -> Result<(), Error> {
    let mut buffer = [0; ARENA_BYTES];
    let mut game = Tower::new(&mut buffer)?;
    (0..600).try_for_each(|_| game.tick(true))?;
    assert_eq!(game.blocks_used, 1);
    Ok(())
}

#[test]
fn mashing_the_button_breaks_nothing() -> Result<(), Error> {
    let mut buffer = [0; ARENA_BYTES];
    let mut game = Tower::new(&mut buffer)?;
    (0..60_000_u32).try_for_each(|tick| game.tick(tick.wrapping_mul(tick) % 101 < 2))
}

#[test]
fn the_finished_tower_crosses_the_line_on_a_small_panel() -> Result<(), Error> {
    let mut buffer = [0; ARENA_BYTES];
    let mut game = Tower::new(&mut buffer)?;
    play(&mut game, 0.0)?;
    let panel = Panel::of(&game);
    let is_lit = |row: usize| panel.0[row][80..88].iter().all(|&lit| lit);
    // 2.5 m up, at 12.8 pixels to the metre.
    assert_eq!((3..64).find(|&row| is_lit(row)), Some(24), "\n{panel}");
    Ok(())
}
