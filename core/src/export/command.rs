//! The `opt` command that prints what the page shows.

use super::Export;
use crate::link::Setup;
use crate::pipeline::prune;
use crate::source::Source;
use crate::wording::list_in_words;
use crate::{Diagnostic, Settings};

/// One line for a POSIX shell. It reads `input.ll`.
pub fn opt_command(setup: &Setup) -> Export {
    let source = Source::read(&setup.source, &setup.settings).ok();
    let settings = with_triple(&setup.settings, source.as_ref().is_some_and(|source| source.names_triple));
    let command = |settings: &Settings| format!("opt -S{} < input.ll", shell_flags(settings));
    let (llvms, left_out) = for_llvm(&settings);
    let mut notes = Vec::from_iter(
        left_out.map(|note| note.remedy(format!("for all of it, run: wavepass {}", command(&settings)))),
    );
    if source.is_some_and(|source| !suits_llvm(&source, &setup.source) || source.range.len() < setup.source.len()) {
        let note = Diagnostic::note("LLVM 22's opt may not read the input as it is written");
        notes.push(note.remedy("`wavepass opt` with no passes prints it as LLVM 22's IR"));
    }
    Export { text: command(&llvms), notes }
}

/// Whether LLVM 22 reads the module's own text as we do.
pub(super) fn suits_llvm(source: &Source, text: &str) -> bool {
    // We pass over byte-order marks and unusual spaces, and LLVM does not.
    let code = &text[source.range.clone()];
    source.notes.is_empty() && (code.is_ascii() || crate::text::comments::strip(code, |_| false).text.is_ascii())
}

/// `opt` has no default triple, so the page's becomes a flag.
pub(super) fn with_triple(settings: &Settings, names_triple: bool) -> Settings {
    let given = settings.triple.clone().filter(|triple| !triple.is_empty());
    Settings { triple: given.or(settings.default_triple.clone().filter(|_| !names_triple)), ..settings.clone() }
}

/// Without the passes that only Wavepass has, and a note if there were any.
pub(super) fn for_llvm(settings: &Settings) -> (Settings, Option<Diagnostic>) {
    let (passes, mut ours) =
        prune(&settings.passes, |pass| !pass.is_some_and(|pass| pass.name.starts_with("wavepass-")));
    ours.dedup();
    let note = (!ours.is_empty())
        .then(|| Diagnostic::warning(format!("this leaves out {}, which only Wavepass has", list_in_words(ours, 4))));
    (Settings { passes, ..settings.clone() }, note)
}

/// Each flag after a space.
pub(super) fn shell_flags(settings: &Settings) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_+.,:=/".contains(&byte);
    let quote = |flag: &String| match flag.split_once('=') {
        Some((name, value)) if !value.bytes().all(is_plain) => {
            // No value that means anything holds a line break or a terminal's control code.
            format!(" {name}='{}'", value.replace(char::is_control, "\u{FFFD}").replace('\'', r"'\''"))
        }
        _ => format!(" {flag}"),
    };
    settings.to_flags().iter().map(quote).collect()
}
