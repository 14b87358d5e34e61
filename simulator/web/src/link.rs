//! A set-up as the part of an address after `#`. docs/browser.md describes the format.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Display};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use tumblebox_app::{DEFAULT_SEED, SCENES, SceneInfo, Settings};
use tumblebox_experiment::read::quoted;
use tumblebox_notebook::{Assignment, Setup, parse};

use crate::file;
use crate::problem::{Outcome, Problem};

/// The version of the format. It changes only when older pages could not read a link.
const VERSION: u32 = 1;
/// Room for the largest experiment, even if it does not compress.
const MAX_BYTES: usize = 128 << 10;
const BEST_COMPRESSION: u8 = 9;

/// All that an address holds. It displays as the text after `#`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub settings: Settings,
    pub seed: u64,
    /// Whether the scene is shown on the Pico's own screen.
    pub board: bool,
}

impl Link {
    /// A link to a scene as it comes.
    pub fn to(scene: &'static SceneInfo) -> Self {
        Self {
            settings: Settings::new(scene),
            seed: DEFAULT_SEED,
            board: false,
        }
    }

    pub fn read(text: &str) -> Outcome<Self> {
        if text.len() > MAX_BYTES {
            let limit = MAX_BYTES >> 10;
            return Err(Problem::new(format_args!(
                "it is over the limit of {limit} KiB"
            )));
        }
        let parts: Vec<_> = form_urlencoded::parse(text.as_bytes()).collect();
        // The version comes first: a later format's new parts are not mistakes.
        let version = parts.iter().find(|(key, _)| key == "v");
        check_version(version.map(|(_, version)| version.as_ref()))?;

        let (mut scene, mut seed, mut board, mut assignments) = (None, DEFAULT_SEED, false, vec![]);
        for (key, value) in &parts {
            let wrong = |cause: &str| {
                let part = quoted(&format!("{key}={value}"));
                Problem::new(format_args!("{part}: {cause}"))
            };
            match key.as_ref() {
                "v" => {}
                "scene" | "file" if scene.is_some() => return Err(wrong("it is a second scene")),
                "scene" => scene = Some(parse::scene(value).map_err(|cause| wrong(&cause))?),
                "file" => scene = Some(unpack(value)?),
                "seed" => seed = parse::seed(value).map_err(|cause| wrong(&cause))?,
                "view" if value == "board" => board = true,
                "view" => return Err(wrong("expected `board`")),
                other => match other.strip_prefix("set.") {
                    Some(name) => assignments.push(Assignment::new(name, value)),
                    None => return Err(wrong("expected v, scene, file, seed, view or set.NAME")),
                },
            }
        }

        let scene = scene.ok_or(Problem::new(
            "it names no scene; it may have been cut short",
        ))?;
        let mut setup = Setup::new(Settings::new(scene));
        setup.assign(&assignments).map_err(|(_, error)| error)?;
        Ok(Self {
            settings: setup.settings,
            seed,
            board,
        })
    }
}

impl Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scene = self.settings.scene();
        let own_file = scene.source().filter(|_| !SCENES.contains(&scene));
        let mut parts = form_urlencoded::Serializer::new(String::new());
        parts.append_pair("v", &VERSION.to_string());
        if own_file.is_none() {
            parts.append_pair("scene", scene.name());
        }
        if self.board {
            parts.append_pair("view", "board");
        }
        parts.append_pair("seed", &self.seed.to_string());
        // Defaults too, so that the link means the same if a later version has others.
        for (setting, value) in self.settings.iter() {
            parts.append_pair(&format!("set.{}", setting.name()), &value.to_string());
        }
        // Last, so that its checksum shows whether the link has lost its end.
        if let Some(source) = own_file {
            parts.append_pair("file", &pack(source.as_bytes()));
        }
        f.write_str(&parts.finish())
    }
}

fn check_version(text: Option<&str>) -> Outcome {
    match text.map(str::parse) {
        Some(Ok(VERSION)) => Ok(()),
        Some(Ok(later)) if later > VERSION => Err(Problem::new(format_args!(
            "it is of version {later}, and this page reads version {VERSION}; use a newer page"
        ))),
        _ => Err(Problem::new(format_args!(
            "it must give its version, as `v={VERSION}`"
        ))),
    }
}

fn pack(file: &[u8]) -> String {
    BASE64.encode(compress_to_vec_zlib(file, BEST_COMPRESSION))
}

fn unpack(text: &str) -> Outcome<&'static SceneInfo> {
    const LIMIT: usize = SceneInfo::MAX_EXPERIMENT_BYTES;
    let damaged = || Problem::new("its experiment is damaged; the link may have been cut short");
    let packed = BASE64.decode(text).map_err(|_| damaged())?;
    match decompress_to_vec_zlib_with_limit(&packed, LIMIT + 1) {
        Ok(bytes) => file::experiment(&bytes)
            .map_err(|error| Problem::new(format_args!("in its experiment, {error}"))),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(Problem::new(
            format_args!("its experiment is over the limit of {} KiB", LIMIT >> 10),
        )),
        Err(_) => Err(damaged()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> String {
        Link::read(text).unwrap_err().message
    }

    #[test]
    fn every_scene_comes_back_from_its_link() {
        for scene in SCENES {
            let link = Link {
                seed: u64::MAX,
                board: true,
                ..Link::to(scene)
            };
            assert_eq!(Link::read(&link.to_string()).unwrap(), link);
        }
    }

    #[test]
    fn a_setting_that_undoes_its_preset_is_kept() {
        let link = Link::read("v=1&scene=rocking&set.width=0.5&set.preset=classroom").unwrap();
        let text = link.to_string();
        assert!(text.contains("set.width=0.5&") && text.contains("set.inertia=100&"));
        assert_eq!(Link::read(&text).unwrap(), link);
    }

    #[test]
    fn a_link_with_an_experiment_is_refused_wherever_it_is_cut() {
        let text = Link::to(file::starter()).to_string();
        let source = Link::read(&text).unwrap().settings.scene().source();
        assert_eq!(source, file::starter().source());
        for length in 0..text.len() {
            assert!(Link::read(&text[..length]).is_err(), "cut at {length}");
        }
    }

    #[test]
    fn a_broken_link_says_why() {
        for (text, cause) in [
            ("scene=boxes", "`v=1`"),
            ("new=1&v=2", "version 2"),
            ("v=1&scene=moon", "the scenes are boxes"),
            ("v=1&scene=boxes&scene=car", "a second scene"),
            ("v=1&scene=boxes&seed=-1", "a whole number"),
            ("v=1&scene=boxes&view=wide", "expected `board`"),
            ("v=1&scene=boxes&count=1", "set.NAME"),
            ("v=1&scene=boxes&set.size=9", "from 0.05 to 1.5 m"),
        ] {
            assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
        }
    }

    #[test]
    fn sizes_are_limited_before_and_after_unpacking() {
        assert!(refusal(&"v".repeat(MAX_BYTES + 1)).contains("128 KiB"));
        let swollen = pack(&vec![b' '; 1 << 20]);
        assert!(refusal(&format!("v=1&file={swollen}")).contains("64 KiB"));
    }
}
