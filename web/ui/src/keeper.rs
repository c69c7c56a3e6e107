//! Keeps the page's state across reloads, Back and other tabs.
//!
//! Each history entry names a draft. A tab writes only the drafts that it made, and copies any other on the first
//! change. So nothing but the user's own typing, in that entry and that tab, ever replaces what they typed.

use gloo_timers::callback::Timeout;
use wavepass_core::Diagnostic;
use wavepass_core::link::Link;
use yew::Callback;

use crate::drafts::{self, Summary};
use crate::history;

/// A small input is saved on each key. Saving a large one would hold up typing, so it waits for a pause.
const SMALL_INPUT: usize = 200_000;
const PAUSE_MS: u32 = 700;

/// What the current history entry holds.
#[derive(Default)]
pub struct Arrival {
    pub link: Option<Link>,
    pub draft: Option<Summary>,
    pub notice: Option<Diagnostic>,
}

impl Arrival {
    /// The entry's own draft, else the link or the lesson in the address, else the draft that was edited last.
    pub async fn find() -> Self {
        let mut arrival = Self::default();
        let stored = if history::is_embedded() { Ok(Vec::new()) } else { drafts::list().await };
        let stored = stored.map_err(|error| arrival.notice = Some(error)).unwrap_or_default();
        let (entry, fragment) = (history::entry_draft(), history::fragment());
        let own = stored.iter().find(|draft| Some(&draft.id) == entry.as_ref());
        if own.is_none() && !fragment.is_empty() {
            arrival.take(Link::from_url(&fragment));
        } else if let Some(step) = crate::teaching::addressed_step().filter(|_| own.is_none()) {
            arrival.take(step);
        }
        if arrival.link.is_none()
            && let Some(draft) = own.or_else(|| stored.iter().find(|draft| draft.edited))
        {
            arrival.take(drafts::load(&draft.id).await);
            arrival.draft = arrival.link.is_some().then(|| draft.clone());
        }
        drafts::prune(stored.iter().filter(|&draft| Some(draft) != own));
        arrival
    }

    fn take(&mut self, opened: Result<Link, Diagnostic>) {
        match opened {
            Ok(link) => (self.notice, self.link) = (link.caveat().or(self.notice.take()), Some(link)),
            Err(error) => self.notice = Some(error),
        }
    }
}

pub struct Keeper {
    /// The draft of the current history entry, if this tab may write it.
    id: Option<String>,
    /// The user has changed that draft's text, so it is listed and never pruned.
    edited: bool,
    is_unsaved: bool,
    pause: Option<Timeout>,
    on_due: Callback<()>,
    on_failure: Callback<Diagnostic>,
}

impl Keeper {
    /// `on_due` asks for a call of [`Self::save`].
    pub fn new(on_due: Callback<()>, on_failure: Callback<Diagnostic>) -> Self {
        Self { id: None, edited: false, is_unsaved: false, pause: None, on_due, on_failure }
    }

    pub fn arrive(&mut self, draft: Option<Summary>) {
        if let Some(draft) = &draft {
            history::set_entry_draft(&draft.id);
        }
        let own = draft.filter(|draft| draft.id.starts_with(&history::tab_name()));
        (self.edited, self.is_unsaved) = (own.as_ref().is_some_and(|draft| draft.edited), false);
        self.id = own.map(|draft| draft.id);
    }

    /// Starts a history entry, whose address holds no link.
    pub fn push_entry(&mut self) {
        if !history::is_embedded() {
            history::push_entry();
        }
        (self.id, self.edited) = (None, false);
    }

    /// Whether Back could not yet return to the state as it is.
    pub fn lacks_draft(&self) -> bool {
        self.is_unsaved || history::entry_draft().is_none()
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// The input or a setting has changed, so a link in the address no longer stands for the page.
    pub fn leave_link(&mut self) {
        if !history::fragment().is_empty() {
            self.push_entry();
        }
    }

    pub fn note_edit(&mut self) {
        self.leave_link();
        self.edited = true;
    }

    pub fn note_change(&mut self, input_length: usize) {
        self.is_unsaved = true;
        let on_due = self.on_due.clone();
        match input_length {
            ..SMALL_INPUT => on_due.emit(()),
            _ => self.pause = Some(Timeout::new(PAUSE_MS, move || on_due.emit(()))),
        }
    }

    /// `is_current` is false once the browser has moved on to another entry.
    pub fn save(&mut self, state: &Link, is_current: bool) {
        (self.is_unsaved, self.pause) = (false, None);
        if history::is_embedded() {
            return;
        }
        let id = self.id.get_or_insert_with(|| {
            let id = format!("{}/{}", history::tab_name(), history::random_name());
            if is_current {
                history::set_entry_draft(&id);
            }
            id
        });
        drafts::save(id, self.edited, state, self.on_failure.clone());
    }
}
