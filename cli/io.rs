//! Reading the input, and writing the output and the messages.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use memmap2::Mmap;
use wavepass_core::{Diagnostic, Input, Request, Settings, text};

const MAX_INPUT: u64 = text::MAX_INPUT_BYTES as u64;
const LONG_STREAM: u64 = 1 << 18;

/// A request for the one file that was named, or else for standard input.
pub fn read_request(files: &[String], settings: Settings) -> Result<Request, Diagnostic> {
    if let [first, second, ..] = files {
        return Err(Diagnostic::error(format!("only one input can be read, but '{first}' and '{second}' were given")));
    }
    let request =
        Request { source_name: files.first().filter(|&file| file != "-").cloned(), settings, ..Request::default() };
    let source = match &request.source_name {
        Some(path) => File::open(path).and_then(|file| map(&file).map_or_else(|| read_to_limit(&file), Ok)),
        None => read_to_limit(io::stdin().lock()),
    };
    let name = request.name();
    let source = source.map_err(|error| Diagnostic::error(format!("cannot read '{name}': {error}")))?;
    if source.len() as u64 > MAX_INPUT {
        return Err(Diagnostic::error(format!("'{name}' is larger than the limit of {} MB", MAX_INPUT >> 20))
            .remedy("cut it down to the functions that matter, with `llvm-extract -S --recursive -func=NAME`"));
    }
    Ok(Request { source, ..request })
}

/// Copying a large file would take a tenth of the run. `None` for a pipe, a device or the like.
fn map(file: &File) -> Option<Input> {
    // `-o` may name the input, and Windows cannot replace a file that is mapped.
    let file = cfg!(unix).then_some(file)?;
    // SAFETY: as with `opt`, no other program may rewrite the input during the run. `write_file` never does.
    let mapped = unsafe { Mmap::map(file) }.ok().filter(|mapped| !mapped.is_empty())?;
    Some(Input::lasting(Box::leak(Box::new(mapped))))
}

/// Stops one byte past the limit.
fn read_to_limit(input: impl Read) -> io::Result<Input> {
    let (mut source, mut input) = (Vec::new(), input.take(MAX_INPUT + 1));
    // A terminal ends its input only once, so a short stream is not read again.
    if input.by_ref().take(LONG_STREAM).read_to_end(&mut source)? as u64 == LONG_STREAM {
        // Room that is never written takes no memory, and growing step by step would leave copies behind.
        _ = source.try_reserve(MAX_INPUT as usize);
        input.read_to_end(&mut source)?;
    }
    Ok(source.into())
}

/// Writes to a file, or with `None` or `-` to standard output.
pub fn write_output(path: Option<&str>, text: &str) -> Result<(), Diagnostic> {
    stream_output(path, |out| out.write_all(text.as_bytes()))
}

pub fn stream_output(
    path: Option<&str>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    let path = path.filter(|&path| path != "-");
    let written = match path {
        Some(path) => write_file(Path::new(path), write),
        None => write(&mut io::stdout()).and_then(|()| io::stdout().flush()),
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
fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if !path.is_file() {
        return write(&mut File::create(path)?);
    }
    let path = path.canonicalize()?;
    // A rename would succeed even on a file that the user has write-protected.
    let permissions = File::options().write(true).open(&path)?.metadata()?.permissions();
    let mut replacement = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    write(&mut replacement)?;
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
