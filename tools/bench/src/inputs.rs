//! The files that are measured, and the jobs that are run on them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::generate::SHAPES;
use crate::process;

pub struct Input {
    pub name: String,
    pub path: PathBuf,
    /// The shape and size to generate it with, unless it is a real file.
    recipe: Option<(&'static str, usize)>,
}

impl Input {
    /// One of each shape. None is written until it is needed.
    pub fn generated(folder: &Path, size: usize) -> Vec<Self> {
        let label = if size < 1_000_000 { format!("{}kB", size / 1000) } else { format!("{}MB", size / 1_000_000) };
        let input = |shape| {
            let name = format!("{shape}-{label}");
            Self { path: folder.join(format!("{name}.ll")), name, recipe: Some((shape, size)) }
        };
        SHAPES.iter().map(|shape| input(shape.name)).collect()
    }

    /// Every `.ll` file under a folder.
    pub fn under(folder: &Path) -> io::Result<Vec<Self>> {
        let mut inputs = Vec::new();
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "ll") {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                inputs.push(Self { name, path, recipe: None });
            }
        }
        Ok(inputs)
    }

    pub fn is_real(&self) -> bool {
        self.recipe.is_none()
    }

    /// Makes sure that the file is there, and gives its size. Another process generates it, to keep this one small.
    pub fn prepare(&self) -> io::Result<u64> {
        if let Some((shape, size)) = self.recipe.filter(|_| !self.path.exists()) {
            let mut generator = Command::new(std::env::current_exe()?);
            process::run(generator.args(["--generate", shape, &size.to_string()]).stdout(File::create(&self.path)?))?;
        }
        Ok(fs::metadata(&self.path)?.len())
    }
}

/// Reading, verifying and printing, with no pass between.
pub const READ_PRINT: &str = "read-print";
pub const REPORT: &str = "report";

/// [`READ_PRINT`], then each pass that the command lists in its help.
pub fn jobs(command: &Path) -> io::Result<Vec<String>> {
    let help = String::from_utf8_lossy(&Command::new(command).args(["opt", "--help"]).output()?.stdout).into_owned();
    let (_, passes) = help.split_once("Passes:\n").ok_or_else(|| io::Error::other("the help lists no passes"))?;
    let names = passes.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    Ok([READ_PRINT].into_iter().chain(names.filter(|name| !name.is_empty())).map(String::from).collect())
}

/// The same job, or for the one pass that LLVM lacks, its nearest relative.
pub fn in_llvm(job: &str) -> &str {
    if job == "wavepass-fold-constants" { "instsimplify" } else { job }
}

pub fn opt_flags(job: &str) -> Vec<String> {
    ["-S".to_owned()].into_iter().chain((job != READ_PRINT).then(|| format!("-passes={job}"))).collect()
}
