use super::layout::SCREENS;
use super::{Rig, Setup};
use crate::random::Random;
use crate::{ARENA_BYTES, Input, Key, SCENES};

/// A toddler: any keys at once for any time, and a pointer anywhere, on the screen or far off it.
struct Masher {
    random: Random,
    input: Input,
}

impl Masher {
    fn one_in(&mut self, count: u64) -> bool {
        self.random.bits().is_multiple_of(count)
    }

    fn next(&mut self, (width, height): (u32, u32)) -> Input {
        for &key in Key::ALL {
            let keys = self.input.keys;
            if keys.contains(key) && self.one_in(6) {
                self.input.keys = keys.without(key);
            } else if self.one_in(if key == Key::A { 120 } else { 50 }) {
                self.input.keys = keys.with(key);
            }
        }
        if self.one_in(12) {
            let [x, y] = [width, height].map(|side| match self.random.bits() {
                bits if bits % 16 == 0 => (bits >> 32) as i32,
                bits => ((bits >> 32) as u32 % side) as i32,
            });
            self.input.pointer = self.one_in(2).then_some((x, y).into());
        }
        self.input
    }
}

fn mash(setup: Setup, ticks: u32) -> Rig {
    let mut rig = setup.start();
    let mut masher = Masher {
        random: Random::new(setup.seed),
        input: Input::default(),
    };
    for tick in 0..ticks {
        rig.app
            .tick(masher.next((setup.screen.width(), setup.screen.height())));
        if tick % 20 == 0 {
            rig.frame();
            let context = (setup.settings.scene(), setup.seed, setup.memory, tick);
            assert!(
                rig.row().iter().all(|(_, value)| value.is_finite()),
                "{context:?}"
            );
            let fault = rig.app.fault();
            let short = matches!(fault, Some(tumblebox::Error::OutOfMemory { .. }));
            assert!(
                fault.is_none() || short && setup.memory < ARENA_BYTES,
                "{context:?} {fault:?}"
            );
        }
    }
    rig
}

#[test]
fn no_input_breaks_any_scene_on_any_screen_in_any_arena() {
    let memories = [
        0,
        1,
        300,
        701,
        1500,
        2222,
        4096,
        9000,
        ARENA_BYTES,
        ARENA_BYTES,
    ];
    let mut seed = 0;
    for scene in SCENES {
        for memory in memories.iter().cycle().take(2 * memories.len()) {
            seed += 1;
            let screen = SCREENS[seed % (SCREENS.len() - 3)];
            mash(
                Setup::new(scene.name())
                    .screen(screen)
                    .memory(*memory)
                    .seed(seed as u64),
                900,
            );
        }
    }
}

#[test]
fn the_same_input_gives_the_same_state_and_pixels() {
    for scene in SCENES {
        let [one, other] = [(); 2].map(|()| mash(Setup::new(scene.name()), 600));
        assert_eq!(one.app.state_hash(), other.app.state_hash());
        assert!(one.frame() == other.frame());
    }
}

#[test]
fn with_no_memory_the_screen_says_so_and_the_other_scenes_are_in_reach() {
    let mut rig = Setup::new("boxes").memory(0).start();
    assert!(matches!(
        rig.app.fault(),
        Some(tumblebox::Error::OutOfMemory { .. })
    ));
    assert!(!rig.app.tick(Input::default()));
    assert!(rig.frame() != Rig::new("boxes").frame());
    rig.taps(&[Key::A, Key::B, Key::X, Key::Y, Key::Y, Key::X]);
    assert_eq!(
        (rig.app.settings().scene().name(), rig.app.fault()),
        ("rocking", None)
    );
}
