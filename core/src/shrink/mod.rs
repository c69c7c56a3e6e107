//! Makes a link shorter: without its comments, without its debug info, or with only what one kernel or finding needs.

mod code;
mod details;
mod globals;
mod goal;
mod search;

use serde::{Deserialize, Serialize};

use crate::Diagnostic;
use crate::link::{Link, Setup};
use crate::source::Source;
use crate::text::comments;
use goal::Goal;
pub use goal::{Subject, subjects, survey};

/// The longest message that Discord takes.
pub const SHORT_LINK: usize = 2000;

/// What to leave out of a link.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cuts {
    pub comments: bool,
    pub debug_info: bool,
    /// All that this does not need, which includes the other two.
    pub subject: Option<Subject>,
}

impl Cuts {
    /// Gives notes on whatever else the link lost. After an error, the link is not to be used.
    pub fn apply(&self, link: &mut Link) -> Result<Vec<Diagnostic>, Diagnostic> {
        if let Some(subject) = &self.subject {
            return shrink(link, subject);
        }
        if self.debug_info {
            if drop_debug_info(&mut link.setup)? {
                link.look.lines = None;
            }
            if let Some(pinned) = &mut link.pinned {
                drop_debug_info(pinned).map_err(|error| error.at(None).because("this is in the pinned input"))?;
            }
        }
        if self.comments {
            link.look.lines = drop_comments(&mut link.setup, link.look.lines);
            link.pinned.iter_mut().for_each(|pinned| _ = drop_comments(pinned, None));
        }
        Ok(Vec::new())
    }
}

/// Whatever surrounds the module goes too. Gives the selected lines' new numbers.
fn drop_comments(setup: &mut Setup, lines: Option<(u32, u32)>) -> Option<(u32, u32)> {
    let source = &setup.source;
    let range = Source::read(source, &setup.settings).map_or(0..source.len(), |read| read.range);
    // These markers are left only in a bundle that was refused, and they are the reason.
    let stripped = comments::strip(&source[range.clone()], |comment| comment.contains("__CLANG_OFFLOAD_BUNDLE__"));
    let skipped = source[..range.start].matches('\n').count() as u32;
    let lines = lines.map(|(first, last)| (first.saturating_sub(skipped), last.saturating_sub(skipped)));
    let lines = lines.and_then(|lines| stripped.lines_left_of(lines));
    setup.source = stripped.text;
    lines
}

/// Returns whether there was any. If so, the text is printed anew.
fn drop_debug_info(setup: &mut Setup) -> Result<bool, Diagnostic> {
    let mut source = Source::verified(setup)?;
    // The reader itself drops debug info that is old or broken.
    let was_dropped = source.notes.iter().any(|note| note.message.starts_with("ignoring"));
    let found = details::remove_debug_info(&mut source.module) || was_dropped;
    if found {
        setup.source = source.into_text();
    }
    Ok(found)
}

fn shrink(link: &mut Link, subject: &Subject) -> Result<Vec<Diagnostic>, Diagnostic> {
    let (source, mut notes) = (Source::verified(&link.setup)?, Vec::new());
    let mut goals = vec![Goal::new(&link.setup, subject)?];
    if let Some(pinned) = link.pinned.take() {
        match (pinned.source == link.setup.source).then(|| Goal::new(&pinned, subject)) {
            Some(Ok(goal)) => {
                goals.push(goal);
                link.pinned = Some(pinned);
            }
            _ => {
                let note = Diagnostic::note("the link leaves out the pinned run");
                notes.push(note.because("that run has another input, or lacks what the link is shrunk to"));
                link.look.view.take_if(|view| view == "pinned");
            }
        }
    }
    let found = search::smallest(source, &link.setup.settings, &goals, search::budget(link.setup.source.len()))?;
    if found.ran_out {
        notes.push(Diagnostic::note("shrinking stopped at its limit of work").remedy("shrink the result again"));
    }
    let look = &mut link.look;
    let is_gone = |name: &mut String| !found.text.contains(name.as_str());
    (look.lines, look.lesson) = (None, None);
    look.variable.take_if(is_gone);
    look.filter.function.take_if(is_gone);
    look.step.take_if(|step| step.function.as_mut().is_some_and(is_gone));
    link.pinned.iter_mut().for_each(|pinned| pinned.source.clone_from(&found.text));
    link.setup.source = found.text;
    Ok(notes)
}

#[cfg(test)]
mod tests;
