//! The page's state to and from a [`Link`], which is also what a draft holds.

use std::rc::Rc;

use wavepass_core::Diagnostic;
use wavepass_core::link::{Link, Look, Setup, StepName};
use wavepass_core::pipeline::trace::Trace;

use super::App;
use crate::bridge::Editor;
use crate::examples::EXAMPLES;
use crate::keeper::Arrival;
use crate::views::View;

impl App {
    pub fn state(&self) -> Link {
        let editor = self.editor.as_deref();
        let source = editor.map(Editor::text).unwrap_or_default();
        let trace = self.last_traced.as_ref().and_then(|answer| answer.outcome.trace.as_ref());
        let look = Look {
            view: Some(self.view.name().into()),
            step: self.awaited_step.clone().or_else(|| StepName::of(trace?, self.focus.step?)),
            filter: self.focus.filter.clone(),
            variable: self.selection.selected.clone(),
            lines: editor.and_then(|editor| editor.selected_lines()).map(|lines| (lines[0], lines[1])),
            lesson: self.page.lesson.clone(),
        };
        let setup = Setup { source, settings: self.settings.clone(), level: self.level };
        Link { look, pinned: self.pinned.as_deref().cloned(), ..Link::new(setup) }
    }

    /// Shows this state, and runs it.
    fn restore(&mut self, Link { setup, look, pinned, .. }: Link) {
        (self.settings, self.level) = (setup.settings, setup.level);
        (self.page.lesson, self.page.has_pin, self.pinned) = (look.lesson, pinned.is_some(), pinned.map(Rc::new));
        (self.focus.step, self.focus.filter, self.awaited_step) = (None, look.filter, look.step);
        self.selection.selected = look.variable;
        let view = look.view.as_deref().map_or(Some(View::ALL[0]), View::named);
        self.view = view.unwrap_or(View::ALL[0]);
        if let (None, Some(name)) = (view, look.view) {
            self.notice = Some(Diagnostic::note(format!("this release has no view named '{name:.40}'")));
        }
        self.with_editor(|editor| editor.load(&setup.source, look.lines.map(|(first, last)| vec![first, last])));
        self.run();
    }

    /// Selects the step that a link named, now that there is a trace to find it in.
    pub(super) fn find_step(&mut self, trace: &Trace) {
        self.focus.step = match self.awaited_step.take() {
            Some(name) => name.find(trace),
            None => self.focus.step.filter(|&step| step < trace.steps.len()),
        };
    }

    /// The page has loaded, or the browser has moved to another history entry.
    pub(super) fn arrive(&mut self, Arrival { link, draft, notice }: Arrival) {
        self.notice = notice;
        self.keeper.arrive(draft);
        self.has_arrived = true;
        self.restore(link.unwrap_or_else(|| EXAMPLES[0].link()));
    }

    pub(super) fn open(&mut self, link: Link) {
        if !self.has_arrived {
            self.early_link = Some(link);
            return;
        }
        if self.keeper.lacks_draft() {
            self.keeper.save(&self.state(), true);
        }
        self.keeper.push_entry();
        self.notice = None;
        self.restore(link);
        self.keep();
    }

    pub(super) fn change(&mut self, edit: impl FnOnce(&mut Link)) {
        let before = self.state();
        let mut link = before.clone();
        edit(&mut link);
        if link.setup.source != before.setup.source {
            self.keeper.note_edit();
        } else if (&link.setup, &link.pinned) != (&before.setup, &before.pinned) {
            self.keeper.leave_link();
        }
        self.restore(link);
        self.keep();
    }

    /// Has the state saved, at once or at the next pause.
    pub(super) fn keep(&mut self) {
        if let Some(editor) = self.editor.as_ref().filter(|_| self.has_arrived) {
            self.keeper.note_change(editor.length());
        }
    }

    pub(super) fn save_changes(&mut self, is_current: bool) {
        if self.keeper.is_unsaved() {
            self.keeper.save(&self.state(), is_current);
        }
    }
}
