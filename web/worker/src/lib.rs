//! The page's web worker. It runs a request, and does the slow part of presenting the outcome.

pub mod calls;
pub mod colours;
pub mod pinned;
pub mod share;
mod spans;

use gloo_worker::{HandlerId, Registrable, Worker, WorkerScope};
use serde::{Deserialize, Serialize};
use wavepass_core::export::changed_lines;
use wavepass_core::inspect::{Catalog, Comparison};
use wavepass_core::link::Setup;
use wavepass_core::pipeline::presets::Preset;
use wavepass_core::run_lines::{RunLine, run_lines};
use wavepass_core::{Diagnostic, Outcome, Place, Request};
use wavepass_names::Names;

pub use spans::Span;
use spans::Spans;
pub use wavepass_core::export::Hunk;

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub request: Request,
    /// Fill in [`Answer::calls`].
    pub calls: Option<calls::Question>,
    /// Fill in [`Answer::pinned`], by comparing with this run.
    pub pinned: Option<Setup>,
    /// Fill in [`Answer::share`], or else give the job's error, and nothing more.
    pub share: Option<share::Job>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Answer {
    pub outcome: Outcome,
    /// Where each place that the page links to lies in the editor.
    spans: Spans,
    /// From one side of the snapshot to the other.
    pub hunks: Vec<Hunk>,
    pub calls: Option<calls::Drawing>,
    pub pinned: Option<pinned::Comparison>,
    /// From the legacy manager's IR to the new one's, if they were compared.
    pub manager_hunks: Vec<Hunk>,
    /// The preset that was run, if it was one.
    pub preset: Option<Preset>,
    pub names: Names,
    /// Those of the input, if it is a lit test.
    pub run_lines: Vec<RunLine>,
    pub share: Option<share::Product>,
}

impl Answer {
    fn to(request: &Request) -> Self {
        let outcome = wavepass_core::run(request);
        let spans = Spans::locate(places(&outcome), &request.source);
        let hunks = outcome.snapshot.iter().flat_map(|sides| changed_lines(&sides.before, &sides.after)).collect();
        let compared = outcome.comparison.as_ref().and_then(Comparison::texts);
        let manager_hunks = compared.into_iter().flat_map(|(legacy, new)| changed_lines(legacy, new)).collect();
        let preset = Catalog::of_registry().preset_of(&request.settings).cloned();
        let run_lines = run_lines(&request.source);
        Self { outcome, spans, hunks, manager_hunks, preset, run_lines, ..Self::default() }
    }

    /// The answer for input that the core never got to finish.
    pub fn refusal(error: Diagnostic) -> Self {
        Self { outcome: Outcome { diagnostics: vec![error], ..Outcome::default() }, ..Self::default() }
    }

    pub fn span(&self, place: Option<Place>) -> Option<Span> {
        self.spans.of(place?)
    }
}

fn places(outcome: &Outcome) -> impl Iterator<Item = Place> {
    let diagnostics = outcome.messages().map(|diagnostic| diagnostic.place);
    let variables = outcome.lds_plans.iter().flat_map(|plan| &plan.variables).map(|variable| variable.place);
    let kernels = outcome.lds_plans.iter().flat_map(|plan| &plan.kernels).map(|kernel| kernel.place);
    let allocas = outcome.report.iter().flat_map(|report| &report.allocas).map(|alloca| alloca.place);
    let functions = outcome.report.iter().flat_map(|report| &report.calls.functions).map(|function| function.place);
    let atomics = outcome.report.iter().flat_map(|report| report.atomics.places());
    let steps = outcome.trace.iter().flat_map(|trace| &trace.steps);
    let decisions = steps.flat_map(|step| &step.decisions).map(|decision| decision.place);
    diagnostics
        .chain(decisions)
        .chain(variables)
        .chain(kernels)
        .chain(functions)
        .chain(allocas)
        .flatten()
        .chain(atomics)
}

/// Makes the calling web worker answer the page's requests.
pub fn start() {
    Engine::registrar().register();
}

pub struct Engine {
    /// Those of the last input, which an edit mostly keeps.
    names: Names,
    comparer: pinned::Comparer,
}

impl Worker for Engine {
    type Message = ();
    type Input = Question;
    type Output = Answer;

    fn create(_: &WorkerScope<Self>) -> Self {
        Self { comparer: pinned::Comparer::default(), names: Names::default() }
    }

    fn update(&mut self, _: &WorkerScope<Self>, (): ()) {}

    fn received(&mut self, scope: &WorkerScope<Self>, question: Question, sender: HandlerId) {
        if let Some(job) = question.share {
            let made = job.run().map(|product| Answer { share: Some(product), ..Answer::default() });
            return scope.respond(sender, made.unwrap_or_else(Answer::refusal));
        }
        let mut answer = Answer::to(&question.request);
        let pinned_source = question.pinned.as_ref().map_or("", |run| &run.source);
        self.names = Names::in_ir(&[&question.request.source, pinned_source.as_bytes()], &self.names);
        answer.names = self.names.clone();
        let wanted = answer.outcome.report.as_ref().zip(question.calls);
        answer.calls = wanted.map(|(report, question)| calls::draw(report, &question, &self.names));
        answer.pinned = question.pinned.and_then(|run| self.comparer.compare(run, &question.request, &answer.outcome));
        scope.respond(sender, answer);
    }
}
