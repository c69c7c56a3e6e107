//! Lists static/lessons/, so that adding a lesson takes only its file.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder = "../../static/lessons";
    println!("cargo::rerun-if-changed={folder}");
    let mut paths: Vec<_> =
        fs::read_dir(folder)?.map(|entry| entry?.path().canonicalize()).collect::<Result<_, _>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.sort();
    let entry = |path: &Path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.trim_start_matches(|first: char| first.is_ascii_digit() || first == '-');
        format!("LessonFile {{ name: {name:?}, text: include_str!({path:?}) }},")
    };
    let entries: String = paths.iter().map(|path| entry(path)).collect();
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("lessons.rs"), format!("&[{entries}]"))
}
