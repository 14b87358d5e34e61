//! Runs the simulator and reads what it wrote.

pub mod desktop;
pub mod picture;
pub mod table;

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tumblebox_app::{ARENA_BYTES, App, SceneInfo, Screen, Settings};

pub const SIMULATOR: &str = env!("CARGO_BIN_EXE_simulator-under-test");

/// How long a condition may take to come true. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// An empty folder to run the simulator in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// `program`, run in this folder and kept from the desktop of whoever runs the tests.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0);
        for variable in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "XDG_RUNTIME_DIR",
            "SDL_VIDEODRIVER",
        ] {
            command.env_remove(variable);
        }
        command
    }

    /// The simulator, with `arguments` split at spaces.
    pub fn simulator(&self, arguments: &str) -> Command {
        let mut command = self.program(SIMULATOR);
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.simulator(arguments))
    }

    /// Runs a shell script in which `$SIM` is the simulator.
    pub fn shell(&self, script: &str) -> Outcome {
        Outcome::of(
            self.program("bash")
                .env("SIM", SIMULATOR)
                .args(["-c", script]),
        )
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names of its files, hidden ones included, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

/// How a process ended.
#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// Asserts success without a warning, and gives standard output.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    /// Asserts the exit code, and that standard error holds each of `phrases`.
    #[track_caller]
    pub fn exits(&self, code: i32, phrases: &[&str]) {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        for phrase in phrases {
            assert!(
                self.stderr.contains(phrase),
                "no {phrase:?} in: {}",
                self.stderr
            );
        }
    }
}

/// A child process that does not outlive its test.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.0.id());
        Outcome::of(Command::new("bash").args(["-c", &script])).succeeds();
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        wait_for("the process to end", || self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Tries `attempt` until it gives something.
#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(25));
    }
}

/// The app itself, in this process: what the simulator's output is checked against.
pub fn reference_app(scene: &str, assignments: &[(&str, &str)], seed: u64) -> App<'static> {
    let mut settings = Settings::new(SceneInfo::find(scene).unwrap());
    for (name, value) in assignments {
        settings.set(name, value).unwrap();
    }
    App::new(
        vec![0; ARENA_BYTES].leak(),
        Screen::default(),
        settings,
        seed,
    )
}
