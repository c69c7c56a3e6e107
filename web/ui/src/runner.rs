//! Owns the worker. One request runs at a time, and only the answer to the newest input is passed on.

use gloo_timers::callback::Timeout;
use gloo_worker::{Spawnable, WorkerBridge};
use wavepass_core::Diagnostic;
use wavepass_worker::{Answer, Engine, Question};
use yew::Callback;

use crate::bridge;

/// How long newer input waits for an outdated run. Replacing the worker costs a cold start.
const PATIENCE_MS: u32 = 1000;

pub enum Event {
    Answered(Box<Answer>),
    Died(String),
    OutOfPatience,
    Cancelled,
}

/// What the page should do about an event.
pub enum Next {
    Show(Box<Answer>),
    RunAgain,
}

enum State {
    Idle,
    Running,
    /// The input has changed since the run began.
    Outdated {
        _patience: Timeout,
    },
}

struct Connection {
    bridge: WorkerBridge<Engine>,
    worker: web_sys::Worker,
}

impl Connection {
    fn open(on_event: &Callback<Event>) -> Self {
        let on_answer = on_event.reform(|answer| Event::Answered(Box::new(answer)));
        let mut spawner = Engine::spawner();
        spawner.with_loader(true).callback(move |answer| on_answer.emit(answer));
        let mut spawned = None;
        let on_death = bridge::string_handler(on_event.reform(Event::Died));
        let worker = bridge::supervise_worker(&mut || spawned = Some(spawner.spawn("worker.js")), on_death);
        Self { bridge: spawned.expect("the bridge calls `spawn`"), worker }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

pub struct Runner {
    on_event: Callback<Event>,
    connection: Option<Connection>,
    state: State,
    /// Why the last worker died, until its replacement has answered.
    death: Option<String>,
}

impl Runner {
    pub fn new(on_event: Callback<Event>) -> Self {
        Self { on_event, connection: None, state: State::Idle, death: None }
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.state, State::Idle)
    }

    pub fn start(&mut self, question: Question) {
        self.connection.get_or_insert_with(|| Connection::open(&self.on_event)).bridge.send(question);
        self.state = State::Running;
    }

    /// Marks the current run as outdated, so that it ends in [`Next::RunAgain`].
    pub fn supersede(&mut self) {
        if matches!(self.state, State::Running) {
            let on_event = self.on_event.clone();
            let _patience = Timeout::new(PATIENCE_MS, move || on_event.emit(Event::OutOfPatience));
            self.state = State::Outdated { _patience };
        }
    }

    pub fn handle(&mut self, event: Event) -> Next {
        let outdated = matches!(std::mem::replace(&mut self.state, State::Idle), State::Outdated { .. });
        if !matches!(event, Event::Answered(_)) {
            self.connection = None;
        }
        match event {
            Event::Cancelled => {
                let note = Diagnostic::note("the run was cancelled").remedy("the next edit starts another");
                Next::Show(Box::new(Answer::refusal(note)))
            }
            _ if outdated => Next::RunAgain,
            Event::OutOfPatience => Next::RunAgain,
            Event::Answered(mut answer) => {
                let warning = |reason| Diagnostic::warning("the engine stopped, and was restarted").because(reason);
                answer.outcome.diagnostics.extend(self.death.take().map(warning));
                Next::Show(answer)
            }
            // Retry only once: input that kills two workers would kill every one.
            Event::Died(reason) if self.death.take().is_some() => {
                let error = Diagnostic::error("the engine stopped twice on this input")
                    .because(reason)
                    .remedy("your text is safe, and the next edit starts a new engine");
                Next::Show(Box::new(Answer::refusal(error)))
            }
            Event::Died(reason) => {
                self.death = Some(reason);
                Next::RunAgain
            }
        }
    }
}
