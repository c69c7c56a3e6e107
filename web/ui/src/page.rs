//! A handle by which any component reads the page's whole state, or changes it.

use std::rc::Rc;

use wavepass_core::link::{LessonStep, Link};
use yew::html::Scope;
use yew::prelude::*;

use crate::app::{App, Message};

#[derive(Clone)]
pub struct Page {
    app: Scope<App>,
    pub lesson: Option<LessonStep>,
    pub has_pin: bool,
}

/// There is one app, so its handle never differs.
impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        (&self.lesson, self.has_pin) == (&other.lesson, other.has_pin)
    }
}

impl Page {
    pub fn new(app: Scope<App>) -> Self {
        Self { app, lesson: None, has_pin: false }
    }

    /// This copies the input, so call it on an event and not on each render.
    pub fn state(&self) -> Link {
        self.app.get_component().expect("the app outlives its children").state()
    }

    /// Shows this state in a new history entry. The old one stays behind Back, and among the drafts if it was edited.
    pub fn open(&self, link: Link) {
        self.app.send_message(Message::Open(Box::new(link)));
    }

    /// Changes the state in place. Undo takes back a change to the text.
    pub fn change(&self, edit: impl FnOnce(&mut Link) + 'static) {
        self.app.send_message(Message::Change(Box::new(edit)));
    }

    /// Puts a link in the address bar, where it stays until the input or a setting changes.
    pub fn show_link(&self, fragment: &str) {
        crate::history::show_fragment(fragment);
    }

    /// A handler that calls [`Self::change`].
    pub fn on_press<E>(&self, edit: impl Fn(&mut Link) + 'static) -> Callback<E> {
        let edit = Rc::new(edit);
        self.app.callback(move |_| {
            let edit = edit.clone();
            Message::Change(Box::new(move |link| edit(link)))
        })
    }
}

#[hook]
pub fn use_page() -> Page {
    use_context().expect("the app provides the page")
}
