use sdl2::keyboard::Mod;
use tumblebox_app::{Key, SceneInfo, Settings};
use tumblebox_notebook::Setup;

use super::*;

fn down(place: Scancode) -> Event {
    Event::KeyDown(place, Mod::NOMOD)
}

fn tap(place: Scancode) -> Vec<Event> {
    vec![down(place), Event::KeyUp(place)]
}

fn typed(place: Scancode, character: char) -> Vec<Event> {
    vec![down(place), Event::Text(character), Event::KeyUp(place)]
}

fn click(x: i32, y: i32) -> Event {
    Event::MouseDown(MouseButton::Left, Point::new(x, y))
}

fn pointer(x: i32, y: i32) -> Input {
    Input::default().with_pointer(Point::new(x, y))
}

/// `forces` after `events`, which all came between two ticks, and the input of its next `N` ticks.
fn play<const N: usize>(events: impl IntoIterator<Item = Event>) -> (App<'static>, [Input; N]) {
    let setup = Setup::new(Settings::new(SceneInfo::find("forces").unwrap()));
    let mut app = setup.start(vec![0; 16 * 1024].leak());
    let mut controls = Controls::new(setup.screen);
    events.into_iter().for_each(|event| controls.push(event));
    let inputs = std::array::from_fn(|_| {
        loop {
            let step = controls.next_step(&app).unwrap();
            step.apply(&mut app).unwrap();
            if let Step::Tick(input) = step {
                break input;
            }
        }
    });
    (app, inputs)
}

fn inputs_after<const N: usize>(events: impl IntoIterator<Item = Event>) -> [Input; N] {
    play(events).1
}

#[test]
fn taps_within_one_tick_all_arrive_in_order() {
    let taps = [Scancode::X, Scancode::X, Scancode::A].map(tap);
    let (x, a, none) = (Key::X.into(), Key::A.into(), Input::default());
    assert_eq!(
        inputs_after(taps.concat()),
        [x, none, x, none, a, none, none]
    );
}

#[test]
fn a_key_stays_held_while_its_twin_is_down() {
    let events = [
        down(Scancode::I),
        down(Scancode::Up),
        Event::KeyUp(Scancode::I),
    ];
    assert_eq!(inputs_after(events), [Input::from(Key::Up2); 4]);
}

#[test]
fn the_joystick_is_released_even_if_shift_went_first() {
    let events = [
        Event::KeyDown(Scancode::Up, Mod::LSHIFTMOD),
        Event::KeyUp(Scancode::LShift),
        Event::KeyUp(Scancode::Up),
    ];
    assert_eq!(inputs_after(events), [Key::Up.into(), Input::default()]);
}

#[test]
fn a_fast_drag_keeps_its_start_does_not_lag_and_stays_on_the_screen() {
    let moves = (0..500).map(|x| Event::MouseMove(Point::new(x, -5)));
    let events = [click(10, 20)].into_iter().chain(moves);
    assert_eq!(
        inputs_after(events),
        [pointer(10, 20), pointer(319, 0), pointer(319, 0)]
    );
}

#[test]
fn a_click_on_the_list_of_keys_is_not_input() {
    assert_eq!(inputs_after([click(10, 245)]), [Input::default()]);
}

#[test]
fn digits_are_buttons_until_the_adjuster_is_open_and_then_they_type() {
    let events = [
        typed(Scancode::Num1, '1'),
        vec![Event::Wheel(-6)],
        typed(Scancode::Num3, '3'),
        typed(Scancode::Num1, '1'),
        typed(Scancode::Comma, ','),
        typed(Scancode::Num6, '6'),
        typed(Scancode::X, 'x'),
        tap(Scancode::Backspace),
        typed(Scancode::Num2, '2'),
        tap(Scancode::Return),
        tap(Scancode::Escape),
    ];
    let (app, inputs) = play::<6>(events.concat());
    assert_eq!(app.world().gravity().y, -1.62);
    assert!(inputs.iter().all(|input| input.tilt.is_none()));
}

#[test]
fn a_key_swings_gravity_a_quarter_turn_in_a_second_and_the_mouse_points_it() {
    assert_eq!(
        inputs_after::<60>([down(Scancode::Period)])[59].tilt,
        Some(Tilt::new(-1000, 0))
    );
    let above = Event::MouseDown(MouseButton::Right, Point::new(159, 0));
    let events = [vec![above], tap(Scancode::X), tap(Scancode::Num0)].concat();
    let [held, _, level] = inputs_after(events).map(|input| input.tilt);
    assert_eq!([held, level], [Some(Tilt::new(0, -1000)), None]);
}
