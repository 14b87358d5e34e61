//! Prints each scene's state hash after ten seconds of scripted play, on the host or under QEMU.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(target_os = "none")]
use semihosting::println;
use tumblebox_app::{ARENA_BYTES, App, DEFAULT_SEED, SCENES, Screen, Settings};
use tumblebox_endurance::Player;

const SECONDS: u32 = 10;

#[cfg(target_os = "none")]
#[cortex_m_rt::entry]
fn start() -> ! {
    main();
    semihosting::process::exit(0)
}

fn main() {
    let mut arena = [0; ARENA_BYTES];
    for &scene in SCENES {
        let mut app = App::new(
            &mut arena,
            Screen::default(),
            Settings::new(scene),
            DEFAULT_SEED,
        );
        let mut player = Player::default();
        for _ in 0..SECONDS {
            player.play_a_second(&mut app);
        }
        println!("{:016x} {}", app.state_hash(), scene.name());
    }
}
