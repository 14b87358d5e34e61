//! Plays each scene for a simulated hour, and looks for NaN, escaped bodies and creeping memory.

use std::collections::BTreeMap;
use std::process::ExitCode;

use tumblebox::{Aabb, BodyId, BodyKind, World};
use tumblebox_app::{ARENA_BYTES, App, DEFAULT_SEED, Pace, SCENES, SceneInfo, Screen, Settings};
use tumblebox_endurance::Player;

const SECONDS: usize = 3600;
/// An open scene has this long to fetch back or remove a body that has left its ground.
const MAX_SECONDS_AWAY: u32 = 10;
/// How much more memory the second half hour may need than the first, as play varies.
const MAX_GROWTH: f64 = 1.05;

fn main() -> ExitCode {
    let names: Vec<_> = std::env::args().skip(1).collect();
    let named: Option<Vec<_>> = names.iter().map(|name| SceneInfo::find(name)).collect();
    let Some(named) = named else {
        let known: Vec<_> = SCENES.iter().map(|scene| scene.name()).collect();
        eprintln!(
            "Usage: scripts/soak [SCENE]...\nThe scenes are {}.",
            known.join(", ")
        );
        return ExitCode::from(2);
    };

    let mut code = ExitCode::SUCCESS;
    for &scene in if named.is_empty() { SCENES } else { &named } {
        match soak(scene) {
            Ok([early, late]) => println!(
                "{}: ok; at most {early} bytes in the first half, {late} in the second",
                scene.name()
            ),
            Err(fault) => {
                println!("{}: FAILED: {fault}", scene.name());
                code = ExitCode::FAILURE;
            }
        }
    }
    code
}

/// Returns the most bytes of records in each half of the run.
fn soak(scene: &'static SceneInfo) -> Result<[usize; 2], String> {
    let screen = Screen::default();
    let (mut arena, mut frame) = (vec![0; ARENA_BYTES], vec![0; screen.pixels()]);
    let mut app = App::new(&mut arena, screen, Settings::new(scene), DEFAULT_SEED);
    let (mut player, mut seconds_away, mut peaks) = (Player::default(), BTreeMap::new(), [0; 2]);
    for second in 0..SECONDS {
        player.play_a_second(&mut app);
        app.draw(&mut frame, Pace::default());
        check_finite(&app)
            .and_then(|()| check_escapes(app.world(), &mut seconds_away))
            .map_err(|fault| format!("{fault} after {} s", second + 1))?;
        let peak = &mut peaks[2 * second / SECONDS];
        *peak = app.world().memory().used.max(*peak);
    }
    match peaks {
        [early, late] if late as f64 > early as f64 * MAX_GROWTH => {
            Err(format!("memory crept from {early} to {late} bytes"))
        }
        _ => Ok(peaks),
    }
}

fn check_finite(app: &App<'_>) -> Result<(), String> {
    let mut outcome = Ok(());
    app.report(|name, value| {
        if !value.is_finite() {
            outcome = Err(format!("{name} is {value}"));
        }
    });
    for body in app.world().bodies() {
        if !(body.position().is_finite() && body.velocity().is_finite() && body.spin().is_finite())
        {
            outcome = Err(format!("{:?} is not finite", body.id()));
        }
    }
    outcome
}

/// Counts the seconds that each body has spent below or beside all that is fixed.
fn check_escapes(
    world: &World<'_>,
    seconds_away: &mut BTreeMap<BodyId, u32>,
) -> Result<(), String> {
    let fixed = world
        .shapes()
        .filter(|shape| shape.body().kind() == BodyKind::Fixed);
    let Some(ground) = fixed.map(|shape| shape.bounds()).reduce(Aabb::union) else {
        return Ok(());
    };
    for body in world.bodies().filter(|body| body.is_dynamic()) {
        let place = body.center_of_mass();
        let is_away = place.y < ground.min.y || !(ground.min.x..=ground.max.x).contains(&place.x);
        let seconds = seconds_away.entry(body.id()).or_default();
        *seconds = if is_away { *seconds + 1 } else { 0 };
        if *seconds > MAX_SECONDS_AWAY {
            return Err(format!("{:?} escaped to {place:?}", body.id()));
        }
    }
    Ok(())
}
