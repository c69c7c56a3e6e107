//! `wavepass opt`

use std::process::ExitCode;

use wavepass_core::pipeline::registry;
use wavepass_core::{Arguments, Diagnostic, OwnFlag, Part, Request, Settings};

use crate::{VERSION, io, print, show};

pub fn run(arguments: &[String]) -> Result<ExitCode, Diagnostic> {
    let own_flags = [&OwnFlag::OF_OPT[..], &["h", "help", "version"].map(OwnFlag::switch)].concat();
    let arguments = Arguments::parse(arguments, &own_flags)?;
    if let Some((name, _)) = arguments.own.iter().find(|(name, _)| *name != "o") {
        return if *name == "version" { show(VERSION) } else { show(&help()) };
    }
    let output = arguments.value("o").filter(|_| !arguments.settings.prints_pipeline());
    let mut request =
        Request { only: Some(Part::Output), ..io::read_request(&arguments.files, arguments.settings.clone())? };
    let verifies_alongside = print::may_verify_alongside(&request);
    request.settings.disable_verify |= verifies_alongside;
    let (outcome, module) = wavepass_core::run_and_keep(&request);
    // The system takes the memory back faster than we could free it.
    let module = std::mem::ManuallyDrop::new(module);
    io::write_log(&outcome.log);
    io::write_log(&outcome.render_messages(&request));
    if outcome.has_errors() {
        return Ok(ExitCode::FAILURE);
    }
    if let Some(module) = module.as_ref().filter(|_| request.prints_module()) {
        let write = if verifies_alongside { print::write_and_verify } else { print::write };
        if let Err(fault) = write(output, module) {
            io::report(&[fault], request.name(), &request.source);
            return Ok(ExitCode::FAILURE);
        }
    } else if let Some(text) = outcome.after.as_ref().filter(|text| !text.is_empty()) {
        io::write_output(output, text)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn help() -> String {
    const COLUMN: usize = 34;
    let row = |(term, meaning): (String, &str)| match term.len() {
        ..COLUMN => format!("  {term:COLUMN$}{meaning}\n"),
        _ => format!("  {term}\n  {:COLUMN$}{meaning}\n", ""),
    };
    let own = [("-o FILE".into(), "Write the result here"), ("-S".into(), "Write text, which Wavepass always does")];
    let flags: String = own.into_iter().chain(Settings::flag_help()).map(row).collect();
    let passes: String = registry::TRANSFORMS.iter().map(|pass| row((pass.name.into(), pass.summary))).collect();
    format!(
        "Runs passes on LLVM IR, and prints what LLVM 22's `opt -S` would.\n\n\
         Usage: wavepass opt [FLAGS] [FILE|-]\n\n\
         Flags (one dash or two):\n{flags}\nPasses:\n{passes}"
    )
}
