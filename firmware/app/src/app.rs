//! The app as a front end sees it.

use core::fmt;

use embedded_graphics::geometry::Size;
use embedded_graphics::primitives::Rectangle;
use tumblebox::{Error, World};

use crate::input::Tracker;
use crate::paint::Canvas;
use crate::session::{Halt, Session};
use crate::ui::{Chrome, Page, key_list};
use crate::{Input, Pace, Screen, Settings};

/// The whole lab: a running scene, and the menus around it.
pub struct App<'a> {
    screen: Screen,
    chrome: Chrome,
    tracker: Tracker,
    pub(crate) page: Page,
    pub(crate) session: Session<'a>,
}

impl<'a> App<'a> {
    /// Starts the scene that `settings` belong to, with its world in `arena`.
    ///
    /// Any arena will do. If the scene does not fit, the screen and [`fault`](Self::fault) say so.
    pub fn new(arena: &'a mut [u8], screen: Screen, settings: Settings, seed: u64) -> Self {
        let mut app = Self::unstarted(arena, screen, settings, seed);
        app.restart();
        app
    }

    /// Not inlined, so that the copies made here are off the stack before a scene is built.
    #[inline(never)]
    fn unstarted(arena: &'a mut [u8], screen: Screen, settings: Settings, seed: u64) -> Self {
        let chrome = Chrome::new(screen);
        Self {
            session: Session::new(arena, settings, &chrome, seed),
            screen,
            chrome,
            tracker: Tracker::default(),
            page: Page::Scene,
        }
    }

    /// Lets 1/60 s pass with this input. Returns whether simulated time advanced, which it does not
    /// while paused, in the menu, or between the steps of slow motion.
    pub fn tick(&mut self, input: Input) -> bool {
        let controls = self.tracker.read(input, |at| self.chrome.legend_at(at));
        self.session.lab.plumb.follow(input.tilt);
        self.session.lab.age_message();
        if let Some(next) = self.page.tick(controls, &mut self.session) {
            self.page = next;
            self.tracker.ignore_held();
        }
        self.session.take_advanced()
    }

    /// Paints every pixel of `frame`, row by row, as an index into [`PALETTE`](crate::PALETTE).
    ///
    /// `frame` should be [`Screen::pixels`] long. A shorter one gets the rows that it has room for.
    pub fn draw(&self, frame: &mut [u8], pace: Pace) {
        let mut canvas = Canvas::new(frame, self.screen.width(), self.screen.height());
        let stage = &mut canvas.clipped(self.chrome.stage);
        let caption = self.page.draw(stage, &self.session);
        self.chrome.draw(&mut canvas, &caption, pace);
    }

    /// Paints a list of keys and their effects, for a window to show beside the screen: first
    /// `general`, then [those of the running scene](crate::SceneInfo::keys).
    pub fn draw_keys(&self, panel: &mut [u8], size: Size, general: &[(&str, &str)]) {
        let mut canvas = Canvas::new(panel, size.width, size.height);
        key_list::draw(&mut canvas, general, self.session.info());
    }

    /// Paints as much of a warning as fits, on a panel like that of [`draw_keys`](Self::draw_keys).
    pub fn draw_warning(panel: &mut [u8], size: Size, warning: &str) {
        key_list::draw_warning(&mut Canvas::new(panel, size.width, size.height), warning);
    }

    /// The height that [`draw_keys`](Self::draw_keys) needs at this width, for any scene.
    pub fn keys_height(width: u32, general: &[(&str, &str)]) -> u32 {
        key_list::height(width, general)
    }

    /// The only pixels that depend on the [`Pace`].
    pub fn pace_area(&self) -> Rectangle {
        self.chrome.pace.into()
    }

    /// The screen that the app was made for.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The running scene and its settings, as the menu has left them.
    pub fn settings(&self) -> &Settings {
        &self.session.lab.settings
    }

    /// Why the engine has stopped the scene, if it has. A scene also stands still while its
    /// settings fail their [`check`](Settings::check).
    pub fn fault(&self) -> Option<Error> {
        match self.session.scene() {
            Err(Halt::Engine(error)) => Some(error),
            _ => None,
        }
    }

    /// How many runs have begun: one for each start or restart of a scene. Each is at time 0 at
    /// the end of the call that begins it.
    pub fn runs(&self) -> u64 {
        self.session.lab.runs
    }

    /// The ticks simulated since the scene last started.
    pub fn ticks(&self) -> u64 {
        self.session.lab.ticks
    }

    /// The scene's world. It is empty in the scenes that run a model of their own.
    pub fn world(&self) -> &World<'a> {
        &self.session.lab.world
    }

    /// Calls `column` with the name and value of each of the scene's measurements, in SI units,
    /// starting with `time`. Some take as long to find as a tick does.
    pub fn report(&self, mut column: impl FnMut(&'static str, f32)) {
        self.session.report(&mut column);
    }

    /// Writes the names of the [`report`](Self::report) as one line of CSV, with its line end.
    pub fn write_csv_header(&self, out: &mut impl fmt::Write) -> fmt::Result {
        self.write_csv_line(out, |out, name, _| out.write_str(name))
    }

    /// Likewise its values, each with the fewest digits that read back as the same `f32`.
    pub fn write_csv_row(&self, out: &mut impl fmt::Write) -> fmt::Result {
        // Adding zero turns -0 into 0.
        self.write_csv_line(out, |out, _, value| write!(out, "{}", value + 0.0))
    }

    fn write_csv_line<W: fmt::Write>(
        &self,
        out: &mut W,
        cell: impl Fn(&mut W, &str, f32) -> fmt::Result,
    ) -> fmt::Result {
        let (mut written, mut separator) = (Ok(()), "");
        self.report(|name, value| {
            let separator = core::mem::replace(&mut separator, ",");
            written = written
                .and_then(|()| out.write_str(separator))
                .and_then(|()| cell(out, name, value));
        });
        written.and_then(|()| out.write_char('\n'))
    }

    /// A hash of the scene, its settings and its state, which is the same on every target.
    pub fn state_hash(&self) -> u64 {
        self.session.state_hash()
    }
}
