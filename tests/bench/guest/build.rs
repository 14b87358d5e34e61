//! Finds the linker script, and compiles a C peer with its adapter.

fn main() {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory.x");
    #[cfg(feature = "c")]
    c::compile();
}

#[cfg(feature = "c")]
mod c {
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    pub fn compile() {
        let mut build = cc::Build::new();
        build
            .compiler("arm-none-eabi-gcc")
            .opt_level(2)
            .pic(false)
            .warnings(false);
        build
            .force_frame_pointer(false)
            .flag("-fomit-frame-pointer")
            .inherit_rustflags(false);
        build.flag("-mcpu=cortex-m33").define("NDEBUG", None);
        if cfg!(feature = "box2d") {
            add_sources(&mut build, "BOX2D_SOURCE", None);
            build.file("peers/box2d.c").flag("-ffp-contract=off");
            build
                .define("BOX2D_DISABLE_SIMD", None)
                .define("B2_MAX_WORLDS", "1");
        } else {
            add_sources(&mut build, "CHIPMUNK_SOURCE", Some("cpHastySpace.c"));
            // One step of ten sweeps is Chipmunk's default.
            let (steps, sweeps) = match cfg!(feature = "chipmunk-8x2") {
                true => ("8", "2"),
                false => ("1", "10"),
            };
            build.file("peers/chipmunk.c");
            build
                .define("STEPS", steps)
                .define("SWEEPS", sweeps)
                .define("CP_USE_DOUBLES", "0")
                .define("CP_BUFFER_BYTES", "4096");
        }
        println!("cargo::rerun-if-changed=peers");
        build.compile("peer");
        for library in ["m", "c", "nosys"] {
            link_newlib(&build, library);
        }
    }

    /// Adds the peer whose folder the environment `variable` names.
    fn add_sources(build: &mut cc::Build, variable: &str, except: Option<&str>) {
        println!("cargo::rerun-if-env-changed={variable}");
        let root =
            PathBuf::from(env::var(variable).expect("scripts/bench names the peer's folder"));
        let mut files: Vec<_> = fs::read_dir(root.join("src"))
            .expect("the peer has a src folder")
            .map(|entry| entry.expect("the folder is readable").path())
            .filter(|path| path.extension().is_some_and(|extension| extension == "c"))
            .filter(|path| !except.is_some_and(|name| path.ends_with(name)))
            .collect();
        files.sort();
        build.include(root.join("include")).files(files);
    }

    fn link_newlib(build: &cc::Build, library: &str) {
        let mut compiler = build.get_compiler().to_command();
        let answer = compiler
            .arg(format!("-print-file-name=lib{library}.a"))
            .output();
        let path = String::from_utf8(answer.expect("the compiler runs").stdout).expect("a path");
        let folder = Path::new(path.trim())
            .parent()
            .expect("a file has a folder");
        println!("cargo::rustc-link-search={}", folder.display());
        println!("cargo::rustc-link-lib={library}");
    }
}
