//! Builds what is measured.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process::run;

pub fn command() -> io::Result<PathBuf> {
    run(Command::new("cargo").args(["build", "--locked", "--release"]))?;
    Ok(Path::new(&std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into())).join("release/wavepass"))
}

pub fn package() -> io::Result<()> {
    run(Command::new("./dev").args(["package", "npm"]).stdout(io::stderr()))
}

pub fn site() -> io::Result<()> {
    run(Command::new("./dev").arg("build").stdout(io::stderr()))
}
