//! Writes a module as it is printed, so that its text is never all in memory.

use std::io::{self, Write};
use std::thread;

use wavepass_core::ir::Module;
use wavepass_core::pipeline::DebugOptions;
use wavepass_core::{Diagnostic, Request, text, verify_result};

use crate::io::stream_output;

/// Below this, verifying takes too little time to be worth a thread.
const LARGE_INPUT: usize = 1 << 20;

/// Whether to take the last verification out of the pipeline, for [`write_and_verify`]. It would show in a log.
pub fn may_verify_alongside(request: &Request) -> bool {
    let settings = &request.settings;
    request.source.len() >= LARGE_INPUT
        && request.prints_module()
        && !settings.passes.is_empty()
        && !settings.disable_verify
        && settings.debug == DebugOptions::default()
        && thread::available_parallelism().is_ok_and(|cores| cores.get() > 1)
}

pub fn write(path: Option<&str>, module: &Module) -> Result<(), Diagnostic> {
    stream_output(path, |out| print(module, out))
}

/// A second thread verifies the module meanwhile. A broken one does not replace a file.
pub fn write_and_verify(path: Option<&str>, module: &Module) -> Result<(), Diagnostic> {
    let mut verdict = Ok(());
    let written = stream_output(path, |out| {
        let printed = thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, || verdict = verify_result(module))?;
            print(module, out)
        });
        if verdict.is_ok() { printed } else { Err(io::ErrorKind::InvalidData.into()) }
    });
    verdict.and(written)
}

fn print(module: &Module, out: &mut dyn Write) -> io::Result<()> {
    let mut written = Ok(());
    text::print_to(module, |piece| {
        if written.is_ok() {
            written = out.write_all(piece);
        }
    });
    written
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broken_module_is_refused_and_replaces_no_file() {
        let source = b"define i32 @f() {\n  %a = add i32 %a, 1\n  ret i32 %a\n}\n";
        let module = text::read(source, &Default::default()).unwrap().module;
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "kept").unwrap();
        let fault = write_and_verify(file.path().to_str(), &module).unwrap_err();
        assert_eq!(fault.message, "a pass left the module broken: Only PHI nodes may reference their own value!");
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "kept");
    }
}
