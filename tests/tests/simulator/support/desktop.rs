//! The simulator's window on an X server of its own, worked with xdotool.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;

use super::picture::Picture;
use super::table::Row;
use super::{Folder, Outcome, PATIENCE, Process, wait_for};

/// Not 1, so that a mistake in scaling the pointer would show.
const SCALE: i32 = 2;

/// Xvfb, which keeps its pixels in a file in the test's folder.
pub struct Desktop<'a> {
    folder: &'a Folder,
    display: String,
    server: Process,
}

impl<'a> Desktop<'a> {
    pub fn start(folder: &'a Folder) -> Self {
        let arguments =
            "-displayfd 1 -screen 0 800x800x24 -fbdir . -nolisten tcp -noreset -nocursor";
        let mut xvfb = folder.program("Xvfb");
        xvfb.args(arguments.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(xvfb.spawn().expect("Xvfb, which scripts/test installs"));
        // It picks a free display, and prints the number once it is ready.
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(":{}", number.trim());
        Self {
            folder,
            display,
            server,
        }
    }

    /// The simulator, on this desktop.
    pub fn simulator(&self, arguments: &str) -> Command {
        self.on_display(self.folder.simulator(arguments))
    }

    /// Starts some other program, and gives the keyboard to its window.
    pub fn launch(&self, program: &str, title: &str) -> Process {
        let mut command = self.on_display(self.folder.program(program));
        let process = Process(command.spawn().unwrap());
        self.xdotool(&format!(
            "search --sync --onlyvisible --name {title} windowfocus --sync"
        ));
        process
    }

    /// Whether any pixel of the whole desktop has this colour.
    pub fn shows(&self, color: Rgb888) -> bool {
        let xwd = fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        xwd.windows(3)
            .any(|bgr| bgr == [color.b(), color.g(), color.r()])
    }

    fn on_display(&self, mut command: Command) -> Command {
        command
            .env("DISPLAY", &self.display)
            .env("SDL_VIDEODRIVER", "x11");
        // Emulating a graphics card would take most of the test's time.
        command
            .env("SDL_RENDER_DRIVER", "software")
            .env("SDL_FRAMEBUFFER_ACCELERATION", "0");
        command
    }

    /// Opens the window and waits until it is running.
    pub fn open(&self, arguments: &str) -> Window<'_> {
        let mut command = self.simulator(&format!("{arguments} --scale {SCALE} --csv -"));
        let mut process = Process(command.stdout(Stdio::piped()).spawn().unwrap());
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(process.0.stdout.take().unwrap());
        thread::spawn(move || {
            stdout
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });

        let mut window = Window {
            desktop: self,
            process,
            lines,
            csv: Vec::new(),
            id: String::new(),
        };
        window.wait_for_row("the first tick", |row| row["time"] > 0.0);
        window.id = self.xdotool("search --name Tumblebox").trim().to_owned();
        window.send("windowfocus --sync WINDOW");
        window
    }

    /// Gives its keyboard another layout, such as `ru`.
    pub fn set_layout(&self, layout: &str) {
        let mut setxkbmap = self.folder.program("setxkbmap");
        Outcome::of(setxkbmap.env("DISPLAY", &self.display).arg(layout)).succeeds();
    }

    /// Runs xdotool commands on this desktop.
    pub fn xdotool(&self, arguments: &str) -> String {
        let mut xdotool = self.folder.program("xdotool");
        Outcome::of(
            xdotool
                .env("DISPLAY", &self.display)
                .args(arguments.split(' ')),
        )
        .succeeds()
    }
}

impl Drop for Desktop<'_> {
    /// Lets the server remove its socket, which it cannot if it is killed.
    fn drop(&mut self) {
        self.server.signal("TERM");
        self.server.exit_code();
    }
}

/// The running simulator. Its CSV is read as it comes, which is how tests know where it has got to.
pub struct Window<'a> {
    desktop: &'a Desktop<'a>,
    process: Process,
    lines: Receiver<String>,
    csv: Vec<String>,
    id: String,
}

impl Window<'_> {
    /// Runs xdotool commands, in which `WINDOW` stands for this window.
    pub fn send(&self, commands: &str) -> String {
        self.desktop.xdotool(&commands.replace("WINDOW", &self.id))
    }

    /// Moves the mouse to a pixel of the app's screen.
    pub fn point_at(&self, point: Point) {
        let Point { x, y } = point * SCALE;
        self.send(&format!("mousemove --window WINDOW {x} {y}"));
    }

    /// Reads on until a row meets `condition`.
    #[track_caller]
    pub fn wait_for_row(&mut self, what: &str, condition: impl Fn(&Row) -> bool) -> Row {
        let start = Instant::now();
        while let Ok(line) = self
            .lines
            .recv_timeout(PATIENCE.saturating_sub(start.elapsed()))
        {
            let row = self.csv.first().map(|header| Row::parse(header, &line));
            self.csv.push(line);
            if let Some(row) = row.filter(&condition) {
                return row;
            }
        }
        panic!("never saw {what}; the last row was {:?}", self.csv.last());
    }

    /// Reads on until the rows stop coming.
    pub fn wait_for_standstill(&mut self) {
        let start = Instant::now();
        while let Ok(line) = self.lines.recv_timeout(Duration::from_millis(500)) {
            assert!(start.elapsed() < PATIENCE, "the rows never stopped");
            self.csv.push(line);
        }
    }

    /// What the X server shows in the window, brought back to the app's pixels.
    pub fn screenshot(&self) -> Picture {
        let geometry = self.send("getwindowgeometry --shell WINDOW");
        let [x, y, width, height] = ["X=", "Y=", "WIDTH=", "HEIGHT="].map(|name| {
            let value = geometry.lines().find_map(|line| line.strip_prefix(name));
            value.unwrap().parse::<i32>().unwrap()
        });
        // An XWD file: big-endian words of header, 12 bytes per colour, then rows of BGRX.
        let xwd = fs::read(self.desktop.folder.path("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(xwd.as_chunks().0[index]) as usize;
        let (header_bytes, row_bytes, colours) = (word(0), word(12), word(19));
        let rows = &xwd[header_bytes + 12 * colours..];
        Picture::from_fn(
            Size::new(width as u32, height as u32) / SCALE as u32,
            |point| {
                let point = point * SCALE + Point::new(x, y);
                let bgr = &rows[point.y as usize * row_bytes + point.x as usize * 4..];
                Rgb888::new(bgr[2], bgr[1], bgr[0])
            },
        )
    }

    /// Looks at the window until the picture meets `condition`.
    #[track_caller]
    pub fn wait_for_picture(&self, what: &str, condition: impl Fn(&Picture) -> bool) -> Picture {
        wait_for(what, || Some(self.screenshot()).filter(&condition))
    }

    /// Quits with the Esc key, and gives the whole CSV.
    pub fn close(mut self) -> String {
        self.send("key Escape");
        assert_eq!(self.process.exit_code(), Some(0));
        self.csv.extend(self.lines);
        self.csv.join("\n") + "\n"
    }
}
