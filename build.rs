//! Compiles this crate to WebAssembly, and lists that and the page for the binary to embed.
//!
//! No built file is kept in git, so `cargo install` needs nothing but the wasm32 target.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if let Err(error) = latin_letters() {
        println!("cargo::error={error}");
    }
    #[cfg(feature = "cli")]
    if let Err(error) = embed::site_files() {
        println!("cargo::error={error}");
    }
}

/// Writes `latin.rs`: an array of each small Latin letter beyond ASCII, and its plain spelling.
fn latin_letters() -> Result<(), Box<dyn std::error::Error>> {
    let spelled = ('à'..='ʯ').filter(|letter| letter.is_lowercase()).filter_map(|letter| {
        let plain = deunicode::deunicode_char(letter)?.to_ascii_lowercase();
        plain.bytes().all(|byte| byte.is_ascii_lowercase()).then_some((letter, plain))
    });
    let file = std::path::Path::new(&std::env::var("OUT_DIR")?).join("latin.rs");
    Ok(std::fs::write(file, format!("{:?}", Vec::from_iter(spelled)))?)
}

#[cfg(feature = "cli")]
mod embed {
    use std::error::Error;
    use std::fmt::Write;
    use std::path::{Path, PathBuf};
    use std::process::Command;
    use std::{env, fs};

    type Result<T> = std::result::Result<T, Box<dyn Error>>;

    const TARGET: &str = "wasm32-unknown-unknown";

    /// Each module's name and feature.
    const MODULES: [(&str, &str); 5] = [
        ("patchfind", "engine"),
        ("patchfind_web", "web-formats"),
        ("patchfind_rare", "rare-formats"),
        ("patchfind_jp2", "jpeg-2000"),
        ("patchfind_jxl", "jpeg-xl"),
    ];

    /// Writes `site_files.rs`: an array of each file's name and bytes.
    pub fn site_files() -> Result<()> {
        if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
            return Ok(());
        }
        let out = PathBuf::from(env::var("OUT_DIR")?);
        let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);

        println!("cargo::rerun-if-env-changed=PATCHFIND_WASM_DIR");
        let wasm = match env::var_os("PATCHFIND_WASM_DIR") {
            Some(prebuilt) => root.join(prebuilt),
            None => compile_modules(&root, &out)?,
        };
        let mut files = Vec::new();
        for (module, _) in MODULES {
            for name in [format!("{module}.js"), format!("{module}_bg.wasm")] {
                files.push((format!("wasm/{name}"), wasm.join(name)));
            }
        }
        for entry in watch(&root.join("www"), &["wasm"])? {
            list_files(&entry, "", &mut files)?;
        }
        files.sort();

        let mut array = String::from("[");
        for (name, path) in files {
            write!(array, "({name:?}, include_bytes!({path:?})),")?;
        }
        Ok(fs::write(out.join("site_files.rs"), array + "]")?)
    }

    fn compile_modules(root: &Path, out: &Path) -> Result<PathBuf> {
        require_target()?;
        println!("cargo::rerun-if-changed=Cargo.toml\ncargo::rerun-if-changed=Cargo.lock");
        watch(&root.join(".cargo"), &[])?;
        watch(&root.join("src"), &["cli", "main.rs"])?;

        let (build, bound) = (out.join("build"), out.join("wasm"));
        for (module, features) in MODULES {
            let status = Command::new(env::var("CARGO")?)
                .args(["build", "--locked", "--lib", "--profile", "wasm", "--target", TARGET])
                .args(["--no-default-features", "--features", features])
                .args(["--config", &hiding_paths(root)])
                // The outer build holds the locks on its own folders.
                .env("CARGO_TARGET_DIR", &build)
                .env("CARGO_BUILD_BUILD_DIR", &build)
                // The outer build's flags are for the host, and would override the crate's own.
                .env_remove("CARGO_ENCODED_RUSTFLAGS")
                .env_remove("RUSTFLAGS")
                // Under clippy, the wrapper would lint the crate a second time.
                .env_remove("RUSTC_WORKSPACE_WRAPPER")
                .status()?;
            if !status.success() {
                return Err("the WebAssembly build failed".into());
            }
            wasm_bindgen_cli_support::Bindgen::new()
                .input_path(build.join(TARGET).join("wasm/patchfind.wasm"))
                .out_name(module)
                .web(true)?
                .typescript(true)
                .omit_default_module_path(false)
                .remove_name_section(true)
                .remove_producers_section(true)
                .generate(&bound)?;
        }
        Ok(bound)
    }

    /// Keeps the building machine's paths out of the panic messages of a published file.
    fn hiding_paths(root: &Path) -> String {
        let home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let private = [env::home_dir(), home, Some(root.to_owned())].into_iter().flatten();
        let remaps = private.map(|path| format!("--remap-path-prefix={}=", path.display()));
        // A JSON list of strings is TOML too.
        format!("target.{TARGET}.rustflags={}", serde_json::Value::from_iter(remaps))
    }

    fn require_target() -> Result<()> {
        let mut rustc = Command::new(env::var("RUSTC")?);
        let libraries = rustc.args(["--print", "target-libdir", "--target", TARGET]).output()?;
        if Path::new(String::from_utf8(libraries.stdout)?.trim()).is_dir() {
            return Ok(());
        }
        Err(format!("patchfind needs the {TARGET} target; run: rustup target add {TARGET}").into())
    }

    /// Has cargo run this again when a folder's entries change, and returns them.
    fn watch(folder: &Path, except: &[&str]) -> Result<Vec<PathBuf>> {
        let mut watched = Vec::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if !except.iter().any(|name| path.ends_with(name)) {
                println!("cargo::rerun-if-changed={}", path.display());
                watched.push(path);
            }
        }
        Ok(watched)
    }

    fn list_files(path: &Path, prefix: &str, files: &mut Vec<(String, PathBuf)>) -> Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') {
            return Ok(());
        }
        if path.is_file() {
            files.push((format!("{prefix}{name}"), path.to_owned()));
            return Ok(());
        }
        fs::read_dir(path)?
            .try_for_each(|entry| list_files(&entry?.path(), &format!("{prefix}{name}/"), files))
    }
}
