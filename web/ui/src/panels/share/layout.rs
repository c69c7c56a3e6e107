//! What the Share dialog shows.

use wavepass_core::report::grouped;
use wavepass_core::shrink::{Cuts, SHORT_LINK, Subject};
use wavepass_names::shorten;
use wavepass_worker::share::Want;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::dialog::{Message, ShareDialog};
use crate::names;
use crate::panels::Progress;
use crate::panels::diagnostics::entry;
use crate::widgets::list_menu;

/// A longer text would make the dialog slow.
const PREVIEW_BYTES: usize = 100_000;

impl ShareDialog {
    pub(super) fn draw(&self, context: &Context<Self>) -> Html {
        let (link, url) = (context.link(), self.url());
        let button = |label: &str, want: Want, name: &str| {
            let name = name.to_owned();
            let onclick = link.callback(move |_| Message::Ask(want.clone(), name.clone()));
            html! { <button disabled={self.shared.is_none()} {onclick}>{label}</button> }
        };
        let diagrams = self.shared.as_ref().map_or(&[][..], |shared| &shared.diagrams);
        let titles = diagrams.iter().map(|(_, title)| title.clone());
        let notes = self.shared.iter().flat_map(|shared| &shared.notes).chain(&self.notes);
        let (copy_link, choose) = (link.callback(|_| Message::CopyLink), link.callback(Message::ChooseDiagram));
        let shown = url.clone().unwrap_or_default();
        let select_all = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
        html! {
            <dialog
                class="share"
                aria-label="Share"
                aria-busy={self.is_busy().to_string()}
                closedby="any"
                ref={&self.element}
                onclose={context.props().on_close.reform(|_| ())}
            >
                <header>
                    <h2>{"Share"}</h2>
                    <span role="status">{if self.is_busy() { "Working…" } else { &self.status }}</span>
                    <button onclick={link.callback(|_| Message::Close)}>{"Close"}</button>
                </header>
                <div class="address">
                    <input aria-label="Link" readonly=true value={shown} onfocus={select_all} />
                    <button class="primary" ref={&self.copy_button} disabled={url.is_none()} onclick={copy_link}>
                        {"Copy link"}
                    </button>
                </div>
                {length(url.map(|url| url.len()))}
                {row("Shorten", self.cut_controls(context))}
                {row("Copy as", [
                    button("Markdown", Want::Markdown, "Markdown"),
                    button("opt command", Want::Command, "command"),
                    button("lit test", Want::LitTest, "lit test"),
                    button("Embed", Want::Embed, "HTML"),
                ].into_iter().collect())}
                {row("Download", html! {
                    <>
                        {button("Input IR", Want::Input, "input.ll")}
                        {button("Output IR", Want::Output, "output.ll")}
                        if let Some((diagram, title)) = diagrams.get(self.diagram) {
                            <span class="pair">
                                {list_menu("Diagram", None, titles, Some(self.diagram), &choose)}
                                {button("SVG", Want::Diagram(*diagram), &file_name(title))}
                            </span>
                        }
                    </>
                })}
                <div role="alert">{for notes.map(|note| entry(note, None, &Callback::noop()))}</div>
                if let Some(text) = &self.copied {
                    <textarea aria-label="Copied text" readonly=true wrap="off" value={preview(text)} />
                }
                if self.is_busy() {
                    <Progress on_cancel={link.callback(|_| Message::Cancel)} />
                }
            </dialog>
        }
    }

    fn cut_controls(&self, context: &Context<Self>) -> Html {
        let link = context.link();
        let ask = |cuts| Message::Ask(Want::Link(cuts), String::new());
        let (cuts, is_shrunk) = (|| self.cuts.clone(), self.cuts.subject.is_some());
        let toggle = |label: &str, is_on: bool, toggled: Cuts| {
            let onchange = link.callback(move |_| ask(toggled.clone()));
            html! {
                <label>
                    <input type="checkbox" checked={is_on || is_shrunk} disabled={is_shrunk} {onchange} />
                    {label}
                </label>
            }
        };
        let choices: Vec<_> = [None].into_iter().chain(self.subjects.iter().cloned().map(Some)).collect();
        let chosen = choices.iter().position(|choice| *choice == self.cuts.subject);
        let titles: Vec<_> = choices.iter().map(subject_title).collect();
        let (kept, is_cut) = (cuts(), self.shared.is_some() && self.cuts != Cuts::default());
        let on_choose =
            link.callback(move |index: usize| ask(Cuts { subject: choices[index].clone(), ..kept.clone() }));
        html! {
            <>
                {toggle("Drop comments", self.cuts.comments, Cuts { comments: !self.cuts.comments, ..cuts() })}
                {toggle("Drop debug info", self.cuts.debug_info, Cuts { debug_info: !self.cuts.debug_info, ..cuts() })}
                <span class="pair">
                    {list_menu("Shrink to", None, titles, chosen, &on_choose)}
                    <button disabled={!is_cut} onclick={link.callback(|_| Message::OpenResult)}>
                        {"Open the result"}
                    </button>
                </span>
                <p class="quiet">{"These change what you copy and download here, and not your text."}</p>
            </>
        }
    }
}

fn row(label: &'static str, controls: Html) -> Html {
    html! { <div class="choices" role="group" aria-label={label}><h3>{label}</h3><div>{controls}</div></div> }
}

fn length(characters: Option<usize>) -> Html {
    let limit = grouped(SHORT_LINK as u64);
    let words = characters.map(|characters| match characters.saturating_sub(SHORT_LINK) {
        0 => format!("{} characters, within Discord's {limit}", grouped(characters as u64)),
        over => format!("{} characters, {} over Discord's {limit}", grouped(characters as u64), grouped(over as u64)),
    });
    let characters = characters.unwrap_or(0);
    html! {
        <p class={classes!("length", (characters > SHORT_LINK).then_some("over"))}>
            <progress aria-hidden="true" max={SHORT_LINK.to_string()} value={characters.to_string()} />
            {words}
        </p>
    }
}

fn subject_title(subject: &Option<Subject>) -> String {
    let (kind, name) = match subject {
        None => return "Keep the whole module".into(),
        Some(Subject::Kernel(name)) => ("kernel @", name),
        Some(Subject::Finding { message, .. }) => ("finding: ", message),
    };
    format!("Shrink to {kind}{}", shorten(&names::short(name), 80))
}

fn file_name(title: &str) -> String {
    let words = title.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.take(12).collect::<Vec<_>>().join("-").to_ascii_lowercase() + ".svg"
}

fn preview(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(PREVIEW_BYTES)];
    [shown, if shown.len() < text.len() { "\n… (cut short here, but not on the clipboard)" } else { "" }].concat()
}
