//! Reading the input, and writing the output and the messages.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use wavepass_core::{Diagnostic, Request, Settings};

const MAX_INPUT: u64 = wavepass_core::text::MAX_INPUT_BYTES as u64;

/// A request for the one file that was named, or else for standard input.
pub fn read_request(files: &[String], settings: Settings) -> Result<Request, Diagnostic> {
    if let [first, second, ..] = files {
        return Err(Diagnostic::error(format!("only one input can be read, but '{first}' and '{second}' were given")));
    }
    let request =
        Request { source_name: files.first().filter(|&file| file != "-").cloned(), settings, ..Request::default() };
    let source = match &request.source_name {
        Some(path) => File::open(path).and_then(|file| read_within_limit(&file, file.metadata()?.len())),
        None => read_within_limit(io::stdin().lock(), 0),
    };
    let name = request.name();
    let source =
        source.map_err(|error| Diagnostic::error(format!("cannot read '{name}': {error}")))?.ok_or_else(|| {
            Diagnostic::error(format!("'{name}' is larger than the limit of {} MB", MAX_INPUT >> 20))
                .remedy("cut it down to the functions that matter, with `llvm-extract -S --recursive -func=NAME`")
        })?;
    Ok(Request { source, ..request })
}

/// `None` if there is too much. A stream's `known_size` is 0, so it is read up to the limit.
fn read_within_limit(input: impl Read, known_size: u64) -> io::Result<Option<Vec<u8>>> {
    if known_size > MAX_INPUT {
        return Ok(None);
    }
    let mut source = Vec::with_capacity(known_size as usize);
    let size = input.take(MAX_INPUT + 1).read_to_end(&mut source)?;
    Ok((size as u64 <= MAX_INPUT).then_some(source))
}

/// Writes to a file, or with `None` or `-` to standard output.
pub fn write_output(path: Option<&str>, text: &str) -> Result<(), Diagnostic> {
    let path = path.filter(|&path| path != "-");
    let written = match path {
        Some(path) => write_file(Path::new(path), text),
        None => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()),
    };
    match written {
        // A reader such as `head` that has seen enough is no fault.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot write '{}': {error}", path.unwrap_or("<stdout>"))))
        }
        _ => Ok(()),
    }
}

/// An existing file is replaced only once the new one is whole, so a full disk loses nothing.
fn write_file(path: &Path, text: &str) -> io::Result<()> {
    if !path.is_file() {
        return fs::write(path, text);
    }
    let path = path.canonicalize()?;
    // A rename would succeed even on a file that the user has write-protected.
    let permissions = File::options().write(true).open(&path)?.metadata()?.permissions();
    let mut replacement = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    replacement.write_all(text.as_bytes())?;
    replacement.as_file().set_permissions(permissions)?;
    replacement.persist(&path)?;
    Ok(())
}

pub fn report(diagnostics: &[Diagnostic], source_name: &str, source: &[u8]) {
    diagnostics.iter().for_each(|diagnostic| write_log(&(diagnostic.render(source_name, source) + "\n")));
}

pub fn write_log(text: &str) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = io::stderr().write_all(text.as_bytes());
}
