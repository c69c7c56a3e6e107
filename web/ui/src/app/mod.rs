//! The page's state, the messages that change it, and the window that shows it.

mod running;
mod state;

use std::ops::Deref;
use std::rc::Rc;

use wavepass_core::link::{Link, Setup, StepName};
use wavepass_core::report::{LdsOptions, OptLevel};
use wavepass_core::{Diagnostic, Settings};
use wavepass_worker::{Answer, Span};
use yew::prelude::*;

use crate::bridge::{self, Editor, TextChange};
use crate::examples::EXAMPLES;
use crate::focus::Focus;
use crate::history;
use crate::keeper::{Arrival, Keeper};
use crate::page::Page;
use crate::panels::{DiagnosticsBar, EditorPanel, PassesPanel, PipelineBar, Progress, ResultPanel, Toolbar};
use crate::panels::{notice, other_flags};
use crate::runner::{self, Next, Runner};
use crate::selection::Selection;
use crate::teaching::{EmbedBar, LessonBand};
use crate::views::View;

use running::Run;
pub use running::{INPUT_LIMIT_MB, too_large};

/// An answer as a property. It compares by identity, as comparing two modules on each render would be slow.
#[derive(Clone)]
pub struct SharedAnswer(Rc<Answer>);

impl PartialEq for SharedAnswer {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for SharedAnswer {
    type Target = Answer;

    fn deref(&self) -> &Answer {
        &self.0
    }
}

pub enum Message {
    EditorReady(Rc<Editor>),
    /// The browser has gone to another history entry.
    Moved,
    Arrived(Box<Arrival>),
    Open(Box<Link>),
    Change(Box<dyn FnOnce(&mut Link)>),
    Save,
    Notify(Option<Diagnostic>),
    Edited,
    LoadExample(usize),
    SetSettings(Settings),
    SetLevel(OptLevel),
    Apply(LdsOptions),
    OpenView(View),
    SetFocus(Focus),
    Select(Option<String>),
    Jump(Span),
    ChangeText(Vec<TextChange>),
    Runner(runner::Event),
}

pub struct App {
    editor: Option<Rc<Editor>>,
    runner: Runner,
    keeper: Keeper,
    page: Page,
    /// False while the state of the current history entry is being fetched.
    has_arrived: bool,
    /// What a component opened before then.
    early_link: Option<Link>,
    notice: Option<Diagnostic>,
    settings: Settings,
    /// The level at which the report follows `llc`.
    level: OptLevel,
    /// The example that the editor holds, until it is edited.
    example: Option<usize>,
    view: View,
    focus: Focus,
    /// The step that a link named, until a run has given it a number.
    awaited_step: Option<StepName>,
    pinned: Option<Rc<Setup>>,
    selection: Selection,
    /// The answer to the newest input, which the diagnostics come from.
    latest: Option<SharedAnswer>,
    /// The newest answer that has output, which the views draw.
    last_good: Option<SharedAnswer>,
    /// The run behind `last_good`.
    good_run: Option<Run>,
    /// The run that the worker was last given.
    asked: Option<Run>,
    /// The newest answer in which a manager ran, even if a pass then failed.
    last_traced: Option<SharedAnswer>,
    /// Made once, so that a keystroke does not change the views' properties and redraw them.
    on_jump: Callback<Span>,
    on_edit: Callback<Vec<TextChange>>,
}

impl App {
    fn with_editor(&self, action: impl FnOnce(&Editor)) {
        if let Some(editor) = &self.editor {
            action(editor);
        }
    }
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let link = context.link();
        let (on_move, on_save) = (link.callback(|()| Message::Moved), link.callback(|()| Message::Save));
        history::watch_history(bridge::handler(on_move), bridge::handler(on_save.clone()));
        let Setup { settings, level, .. } = Setup::new("");
        Self {
            editor: None,
            runner: Runner::new(link.callback(Message::Runner)),
            keeper: Keeper::new(on_save, link.callback(|failure| Message::Notify(Some(failure)))),
            page: Page::new(link.clone()),
            has_arrived: false,
            early_link: None,
            notice: None,
            settings,
            level,
            example: None,
            view: View::ALL[0],
            awaited_step: None,
            pinned: None,
            focus: Focus::new(link.callback(Message::SetFocus)),
            selection: Selection::new(link.callback(Message::Select)),
            latest: None,
            last_good: None,
            good_run: None,
            asked: None,
            last_traced: None,
            on_jump: link.callback(Message::Jump),
            on_edit: link.callback(Message::ChangeText),
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let changes_run = matches!(message, Message::SetSettings(_) | Message::SetLevel(_) | Message::Apply(_));
        if changes_run {
            self.keeper.leave_link();
        }
        if changes_run || matches!(message, Message::OpenView(_) | Message::SetFocus(_) | Message::Select(_)) {
            self.keep();
        }
        match message {
            Message::EditorReady(editor) => {
                self.editor = Some(editor);
                context.link().send_message(Message::Moved);
            }
            Message::Moved => {
                self.save_changes(false);
                self.has_arrived = false;
                context.link().send_future(async { Message::Arrived(Box::new(Arrival::find().await)) });
            }
            Message::Arrived(arrival) => {
                self.arrive(*arrival);
                if let Some(link) = self.early_link.take() {
                    self.open(link);
                }
            }
            Message::Open(link) => self.open(*link),
            Message::Change(edit) => self.change(edit),
            Message::Save => {
                self.save_changes(true);
                return false;
            }
            Message::Notify(notice) => self.notice = notice,
            Message::Edited => {
                self.keeper.note_edit();
                self.keep();
                self.run();
            }
            Message::LoadExample(index) => {
                let mut link = EXAMPLES[index].link();
                link.look.view.get_or_insert_with(|| self.view.name().into());
                (link.setup.settings.manager, link.setup.level) = (self.settings.manager, self.level);
                link.pinned = self.pinned.as_deref().cloned();
                self.open(link);
            }
            Message::SetSettings(settings) => {
                if (&settings.passes, settings.manager) != (&self.settings.passes, self.settings.manager) {
                    self.focus.step = None;
                }
                self.settings = settings;
                self.run();
            }
            Message::SetLevel(level) => {
                self.level = level;
                self.run();
            }
            Message::Apply(options) => {
                options.apply_to(&mut self.settings.options);
                self.run();
            }
            Message::OpenView(view) => self.look(|app| app.view = view),
            Message::SetFocus(focus) => self.look(|app| {
                if focus.step != app.focus.step && !app.view.follows_steps() {
                    app.view = View::Diff;
                }
                app.focus = focus;
            }),
            Message::Select(name) => self.look(|app| app.selection.selected = name),
            Message::Jump(span) => self.with_editor(|editor| editor.jump_to(span.from)),
            // While a run is under way, the positions may be those of older text.
            Message::ChangeText(_) if self.runner.is_busy() => {}
            Message::ChangeText(changes) => self.with_editor(|editor| editor.change_text(bridge::data(&changes))),
            Message::Runner(event) => match self.runner.handle(event) {
                Next::Show(answer) => self.show(*answer),
                Next::RunAgain => self.run(),
            },
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let link = context.link();
        let busy = self.runner.is_busy() || !self.has_arrived;
        let answer = if self.view.shows_failed_runs() { &self.last_traced } else { &self.last_good };
        html! {
            <ContextProvider<Page> context={self.page.clone()}>
            <ContextProvider<Selection> context={self.selection.clone()}>
                <Toolbar
                    settings={self.settings.clone()}
                    level={self.level}
                    example={self.example}
                    on_level={link.callback(Message::SetLevel)}
                    on_settings={link.callback(Message::SetSettings)}
                    on_example={link.callback(Message::LoadExample)}
                >
                    <PipelineBar
                        settings={self.settings.clone()}
                        answer={self.latest.clone()}
                        on_settings={link.callback(Message::SetSettings)}
                    />
                </Toolbar>
                {other_flags(&self.settings, &link.callback(Message::SetSettings))}
                if let Some(message) = &self.notice {
                    {notice(message, link.callback(|_| Message::Notify(None)))}
                }
                <LessonBand answer={self.latest.clone()} />
                <main aria-busy={busy.to_string()}>
                    <EditorPanel
                        on_ready={link.callback(Message::EditorReady)}
                        on_edit={link.callback(|()| Message::Edited)}
                        answer={self.latest.clone()}
                        settings={self.settings.clone()}
                        level={self.level}
                    />
                    <PassesPanel answer={self.last_traced.clone()} focus={self.focus.clone()} />
                    <ResultPanel
                        view={self.view}
                        focus={self.focus.clone()}
                        answer={answer.clone()}
                        stale={*answer != self.latest}
                        on_view={link.callback(Message::OpenView)}
                        on_jump={self.on_jump.clone()}
                        on_edit={self.on_edit.clone()}
                    />
                </main>
                <DiagnosticsBar
                    answer={self.latest.clone()}
                    on_jump={self.on_jump.clone()}
                    on_apply={link.callback(Message::Apply)}
                />
                <EmbedBar answer={self.latest.clone()} />
                if self.runner.is_busy() {
                    <Progress on_cancel={link.callback(|_| Message::Runner(runner::Event::Cancelled))} />
                }
            </ContextProvider<Selection>>
            </ContextProvider<Page>>
        }
    }
}
