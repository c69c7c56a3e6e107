//! The Share dialog's state. It has a worker of its own, so that shrinking never holds up the views.

use wavepass_core::Diagnostic;
use wavepass_core::link::Link;
use wavepass_core::shrink::{Cuts, Subject};
use wavepass_worker::share::{Job, Product, Shared, Want};
use wavepass_worker::{Answer, Question};
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use crate::files;
use crate::history::page_address;
use crate::page::Page;
use crate::runner::{self, Next, Runner};
use crate::widgets::copy;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub on_close: Callback<()>,
}

pub enum Message {
    /// With what the product is called, or the name of its file.
    Ask(Want, String),
    CopyLink,
    Status(String),
    ChooseDiagram(usize),
    OpenResult,
    Cancel,
    Close,
    Runner(runner::Event),
}

pub struct ShareDialog {
    pub(super) element: NodeRef,
    runner: Runner,
    base: String,
    /// The page's state when the dialog opened.
    whole: String,
    /// The job under way, and the name of its product.
    pending: Option<(Want, String)>,
    pub(super) cuts: Cuts,
    pub(super) subjects: Vec<Subject>,
    /// The link with the cuts made. `None` while they are being made, and if they failed.
    pub(super) shared: Option<Shared>,
    pub(super) diagram: usize,
    /// The last text that was copied, other than the link.
    pub(super) copied: Option<String>,
    /// About the last job.
    pub(super) notes: Vec<Diagnostic>,
    pub(super) status: String,
    /// Whether Copy link has yet to be given the focus. It cannot take it before there is a link.
    wants_focus: bool,
    pub(super) copy_button: NodeRef,
}

impl ShareDialog {
    pub(super) fn is_busy(&self) -> bool {
        self.pending.is_some()
    }

    pub(super) fn url(&self) -> Option<String> {
        Some(format!("{}#{}", self.base, self.shared.as_ref()?.fragment.as_ref()?))
    }

    fn ask(&mut self, want: Want, name: String) {
        if let Want::Link(cuts) = &want {
            (self.cuts, self.shared, self.diagram) = (cuts.clone(), None, 0);
        }
        (self.pending, self.copied, self.notes, self.status) = (Some((want, name)), None, Vec::new(), String::new());
        if self.runner.is_busy() { self.runner.supersede() } else { self.start() }
    }

    fn start(&mut self) {
        let Some((want, _)) = self.pending.clone() else { return };
        let state = self.shared.as_ref().map_or(&self.whole, |shared| &shared.state).clone();
        self.runner
            .start(Question { share: Some(Job { state, base: self.base.clone(), want }), ..Question::default() });
    }

    fn receive(&mut self, context: &Context<Self>, answer: Answer) {
        let Some((want, name)) = self.pending.take() else { return };
        self.notes = answer.outcome.diagnostics;
        match answer.share {
            None => {}
            Some(Product::Link(mut shared)) => {
                if self.cuts == Cuts::default() {
                    self.subjects = std::mem::take(&mut shared.subjects);
                }
                shared.fragment.iter().for_each(|fragment| context.props().page.show_link(fragment));
                self.shared = Some(shared);
            }
            Some(Product::Text(export)) => {
                self.notes.extend(export.notes);
                if matches!(want, Want::Input | Want::Output | Want::Diagram(_)) {
                    files::save(&name, &export.text);
                    self.status = format!("Saved {name}");
                } else {
                    self.copied = Some(export.text.clone());
                    copy_and_tell(context, export.text, name);
                }
            }
        }
    }

    /// A cut that is cancelled gives way to the whole link. With no link at all, the dialog has nothing to offer.
    fn cancel(&mut self) {
        self.runner.handle(runner::Event::Cancelled);
        match self.pending.take() {
            Some((Want::Link(cuts), _)) if cuts == Cuts::default() => self.close(),
            Some((Want::Link(_), _)) => self.ask(Want::Link(Cuts::default()), String::new()),
            _ => {}
        }
    }

    fn close(&self) {
        self.element.cast::<HtmlDialogElement>().inspect(|dialog| dialog.close());
    }
}

fn copy_and_tell(context: &Context<ShareDialog>, text: String, name: String) {
    context.link().send_future(async move {
        Message::Status(match copy(&text).await {
            true => format!("Copied the {name}"),
            false => "The browser refused. Select the text and copy it.".into(),
        })
    });
}

impl Component for ShareDialog {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut dialog = Self {
            element: NodeRef::default(),
            runner: Runner::new(context.link().callback(Message::Runner)),
            base: page_address(),
            whole: context.props().page.state().to_text(),
            pending: None,
            cuts: Cuts::default(),
            subjects: Vec::new(),
            shared: None,
            diagram: 0,
            copied: None,
            notes: Vec::new(),
            status: String::new(),
            wants_focus: true,
            copy_button: NodeRef::default(),
        };
        dialog.ask(Want::Link(Cuts::default()), String::new());
        dialog
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Ask(want, name) => self.ask(want, name),
            Message::CopyLink => copy_and_tell(context, self.url().unwrap_or_default(), "link".into()),
            Message::Status(status) => self.status = status,
            Message::ChooseDiagram(index) => self.diagram = index,
            Message::OpenResult => {
                self.close();
                if let Some(Ok(link)) = self.shared.as_ref().map(|shared| Link::from_text(&shared.state)) {
                    context.props().page.open(link);
                }
            }
            Message::Cancel => self.cancel(),
            Message::Close => self.close(),
            Message::Runner(event) => match self.runner.handle(event) {
                Next::Show(answer) => self.receive(context, *answer),
                Next::RunAgain => self.start(),
            },
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        self.draw(context)
    }

    fn rendered(&mut self, _: &Context<Self>, is_first: bool) {
        if let Some(dialog) = self.element.cast::<HtmlDialogElement>().filter(|_| is_first) {
            dialog.show_modal().ok();
        }
        if !self.is_busy() && std::mem::take(&mut self.wants_focus) {
            self.copy_button.cast::<web_sys::HtmlElement>().map(|button| button.focus());
        }
    }
}
