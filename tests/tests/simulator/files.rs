//! Writing files: nothing that exists is lost, whatever goes wrong.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use crate::support::{Folder, Process, wait_for};

const OUTPUT_FLAGS: [&str; 4] = ["--csv", "--png", "--gif", "--record"];
/// Nearly a year: a test that sat through this run would never end.
const ENDLESS: &str = "--headless --seconds 30000000";

#[test]
fn an_unwritable_path_is_reported_before_the_run() {
    let folder = Folder::new();
    folder.write("file", "");
    for flag in OUTPUT_FLAGS {
        for path in ["absent/out", "absent/", ".", "file/out"] {
            let outcome = folder.run(&format!("{ENDLESS} {flag} {path}"));
            outcome.exits(2, &[&format!("cannot write {flag} {path}: ")]);
        }
    }
    assert_eq!(folder.names(), ["file"]);
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("out", "precious");
    for flag in OUTPUT_FLAGS {
        // A file size limit of zero stands in for a full disk.
        let script = format!("trap '' XFSZ; ulimit -f 0; $SIM --headless --seconds 5 {flag} out");
        folder
            .shell(&script)
            .exits(1, &[&format!("cannot write {flag} out: File too large")]);
        assert_eq!(folder.text("out"), "precious");
        assert_eq!(folder.names(), ["out"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn one_failed_output_does_not_cost_the_others() {
    let folder = Folder::new();
    let outcome = folder.run("--headless --csv /dev/full --record run.txt");
    outcome.exits(1, &["cannot write --csv /dev/full: No space left"]);
    folder.run("--headless --replay run.txt").succeeds();
}

#[test]
fn an_interrupted_run_leaves_the_old_file_and_no_litter() {
    let folder = Folder::new();
    folder.write("out.csv", "precious");
    let mut command = folder.simulator(&format!("{ENDLESS} --csv out.csv"));
    let mut process = Process(command.stderr(Stdio::null()).spawn().unwrap());
    wait_for("the run to be under way", || {
        let draft = folder.names().into_iter().find(|name| name != "out.csv")?;
        (fs::metadata(folder.path(&draft)).unwrap().len() > 0).then_some(())
    });
    process.signal("INT");
    assert_eq!(process.exit_code(), Some(1));
    assert_eq!(folder.text("out.csv"), "precious");
    assert_eq!(folder.names(), ["out.csv"]);
}

#[test]
fn the_recording_being_replayed_cannot_be_an_output() {
    let folder = Folder::new();
    folder
        .run("--headless --seconds 1 --record run.txt")
        .succeeds();
    let outcome = folder.run("--headless --replay run.txt --csv ./run.txt");
    outcome.exits(2, &["--replay uses the same file"]);
    folder.run("--headless --replay run.txt").succeeds();
}

#[test]
fn replacing_a_file_keeps_its_links_and_permissions() {
    let folder = Folder::new();
    folder.write("real.csv", "old");
    fs::set_permissions(folder.path("real.csv"), Permissions::from_mode(0o640)).unwrap();
    symlink("real.csv", folder.path("link.csv")).unwrap();
    folder
        .run("--headless --seconds 0 --csv link.csv")
        .succeeds();

    assert!(folder.path("link.csv").is_symlink());
    assert!(folder.text("real.csv").starts_with("time,"));
    let mode = fs::metadata(folder.path("real.csv"))
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o640);
}
