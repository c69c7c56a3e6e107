//! Remakes the tables in `core/src/ir/intrinsic/data` from the tables that an installed LLVM was built with.
//!
//! Usage: `cargo run -p wavepass-intrinsics -- "$(llvm-config-22 --includedir)"`

mod attributes;
mod signatures;

use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::path::Path;

use regex_lite::Regex;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The text between `start` and the next `end`.
fn between<'a>(source: &'a str, start: &str, end: &str) -> Result<&'a str> {
    let found = source.split_once(start).and_then(|(_, rest)| rest.split_once(end));
    Ok(found.ok_or_else(|| format!("LLVM's tables have no `{start}`"))?.0)
}

/// The body of a C++ array.
fn array<'a>(source: &'a str, name: &str) -> Result<&'a str> {
    between(source, &format!(" {name}[] = {{"), "\n};")
}

/// The groups of each match of a pattern.
fn matches<'a, const N: usize>(text: &'a str, pattern: &str) -> Result<Vec<[&'a str; N]>> {
    Ok(Regex::new(pattern)?.captures_iter(text).map(|found| found.extract().1).collect())
}

/// Gives each distinct row a key of fixed width, so that the rows are sorted as they are added.
#[derive(Default)]
struct Numbered {
    keys: HashMap<String, String>,
    text: String,
}

impl Numbered {
    fn key(&mut self, row: String) -> &str {
        let next = self.keys.len();
        self.keys.entry(row).or_insert_with_key(|row| {
            self.text += format!("{next:03x} {row}").trim_end();
            self.text += "\n";
            format!("{next:03x}")
        })
    }
}

fn main() -> Result<()> {
    let include = std::env::args().nth(1).ok_or("give LLVM's include directory: llvm-config-22 --includedir")?;
    let path = Path::new(&include).join("llvm/IR/IntrinsicImpl.inc");
    let source = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;

    let mut intrinsics: Vec<_> = attributes::read(&source)?.into_iter().zip(signatures::read(&source)?).collect();
    intrinsics.sort();
    let (mut names, mut signatures, mut attribute_lists) = (String::new(), Numbered::default(), Numbered::default());
    for ((name, attributes), signature) in intrinsics {
        let row = format!("{} {signature}", attribute_lists.key(attributes));
        names += &format!("{name} {}\n", signatures.key(row));
    }
    if signatures.keys.len() > 0x1000 {
        return Err("there are too many signatures for keys of three digits".into());
    }

    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../core/src/ir/intrinsic/data");
    fs::write(data.join("names.txt"), names)?;
    fs::write(data.join("signatures.txt"), signatures.text)?;
    fs::write(data.join("attributes.txt"), attribute_lists.text)?;
    Ok(())
}
