//! The loop from an edit to its answer.

use std::rc::Rc;

use wavepass_core::link::Setup;
use wavepass_core::{Diagnostic, Request};
use wavepass_worker::{Answer, Question, calls};

use super::{App, SharedAnswer};
use crate::bridge::{self, Editor};
use crate::examples::EXAMPLES;
use crate::panels::inline_marks;
use crate::views::View;

pub const INPUT_LIMIT_MB: usize = 64;

/// What the open view draws, as only that is worked out.
#[derive(Clone, PartialEq)]
struct Needs {
    /// With no input yet.
    request: Request,
    calls: Option<calls::Question>,
    pinned: bool,
}

pub(super) struct Run {
    setup: Setup,
    needs: Needs,
    /// The input has an error, and this is the last good one again, for another view.
    is_stale: bool,
}

impl App {
    pub(super) fn run(&mut self) {
        let Some(editor) = self.editor.as_ref().filter(|_| self.has_arrived) else { return };
        if self.runner.is_busy() {
            return self.runner.supersede();
        }
        let source = read_source(editor);
        self.example = EXAMPLES.iter().position(|example| source.as_deref() == Ok(example.text));
        self.asked = None;
        match source {
            Ok(source) => self.start(Setup { source, settings: self.settings.clone(), level: self.level }, false),
            Err(refusal) => self.show(Answer::refusal(refusal)),
        }
    }

    fn start(&mut self, setup: Setup, is_stale: bool) {
        let needs = self.needs();
        let Needs { request, calls, pinned } = needs.clone();
        let (source, settings) = (setup.source.as_str().into(), setup.settings.clone());
        let request = Request { source, settings, report: Some(setup.level), ..request };
        let pinned = self.pinned.as_deref().filter(|_| pinned).cloned();
        self.runner.start(Question { request, calls, pinned, share: None });
        self.asked = Some(Run { setup, needs, is_stale });
    }

    fn needs(&self) -> Needs {
        let mut request = Request { trace: true, ..Request::default() };
        self.view.ask(&self.focus, &mut request);
        let calls = (self.view == View::Calls).then(|| calls::Question { focus: self.selection.selected.clone() });
        Needs { request, calls, pinned: self.view == View::Pinned }
    }

    /// Changes what is on show, and runs again if that needs something else of the core.
    pub(super) fn look(&mut self, change: impl FnOnce(&mut Self)) {
        let had = self.needs();
        change(self);
        if self.needs() != had {
            self.run();
        }
    }

    pub(super) fn show(&mut self, answer: Answer) {
        crate::names::learn(&answer);
        let answer = SharedAnswer(Rc::new(answer));
        let (asked, is_good) = (self.asked.take(), answer.outcome.after.is_some());
        let is_stale = asked.as_ref().is_some_and(|run| run.is_stale);
        if is_good {
            self.selection.recolour(&answer.outcome);
            if self.last_traced == self.last_good {
                self.last_traced = Some(answer.clone());
            }
            (self.last_good, self.good_run) = (Some(answer.clone()), asked);
            if is_stale {
                return;
            }
        }
        self.with_editor(|editor| editor.set_marks(bridge::data(&inline_marks(&answer))));
        self.latest = Some(answer.clone());
        if let Some(trace) = &answer.outcome.trace {
            self.last_traced = Some(answer.clone());
            self.look(|app| app.find_step(trace));
        }
        if !is_stale && !self.runner.is_busy() {
            self.redraw_last_good();
        }
    }

    /// A view that is opened while the input has an error still shows the last good result.
    fn redraw_last_good(&mut self) {
        let needs = self.needs();
        if let Some(run) = self.good_run.as_ref().filter(|run| run.needs != needs) {
            self.start(run.setup.clone(), true);
        }
    }
}

fn read_source(editor: &Editor) -> Result<String, Diagnostic> {
    let limit = INPUT_LIMIT_MB << 20;
    // Each UTF-16 unit takes at least a byte, so the first test can refuse without copying the text.
    (editor.length() <= limit).then(|| editor.text()).filter(|text| text.len() <= limit).ok_or_else(too_large)
}

pub fn too_large() -> Diagnostic {
    Diagnostic::error(format!("the input is larger than the page's limit of {INPUT_LIMIT_MB} MB"))
        .remedy("cut it down with llvm-extract, or run the `wavepass opt` command on it")
}
