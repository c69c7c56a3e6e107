//! Links the command statically on Linux, where loading shared libraries would take a third of a small run.
//!
//! Cargo cannot give `crt-static` to one binary, and procedural macros refuse it. So this puts linker scripts that
//! name the archives where the linker looks first for the shared libraries.

use std::env::var;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What the standard library asks the linker for, each with the archive that takes its place.
const LIBRARIES: [(&str, &str); 7] =
    [("gcc_s", "gcc_eh"), ("util", "util"), ("rt", "rt"), ("pthread", "pthread"), ("m", "m"), ("dl", "dl"), ("c", "c")];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=cli/build.rs");
    let target = var("TARGET")?;
    let is_static_already = var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default().contains("crt-static");
    if !target.ends_with("-linux-gnu") || target != var("HOST")? || is_static_already {
        return Ok(());
    }
    // Some distributions keep the archives in a package of their own.
    let names = LIBRARIES.iter().map(|library| library.1).chain(["gcc"]);
    let Some(archives) = names.map(quoted_archive).collect::<Option<Vec<_>>>() else { return Ok(()) };
    let folder = PathBuf::from(var("OUT_DIR")?);
    for (shared, _) in LIBRARIES {
        std::fs::write(folder.join(format!("lib{shared}.so")), format!("GROUP({})", archives.join(" ")))?;
    }
    // A movable executable would spend as long again on relocating itself.
    for flag in [&format!("-L{}", folder.display()), "-static", "-no-pie"] {
        println!("cargo::rustc-link-arg-bins={flag}");
    }
    Ok(())
}

fn quoted_archive(name: &str) -> Option<String> {
    let answer = Command::new("cc").arg(format!("-print-file-name=lib{name}.a")).output().ok()?.stdout;
    let path = Path::new(str::from_utf8(&answer).ok()?.trim());
    path.is_absolute().then(|| format!("\"{}\"", path.display()))
}
