//! The pass list: each pass with its steps, marked by what they did. Selecting a step shows it in the views.

use wavepass_core::inspect::{Entry, Query, pass_list};
use wavepass_core::pipeline::Level;
use wavepass_core::pipeline::trace::{StepResult, Trace};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::app::SharedAnswer;
use crate::focus::Focus;
use crate::names::{named, short, spellings};
use crate::widgets::{Split, Splitter, list_menu, use_fold, use_reveal};

/// How many steps of one pass are drawn at a time.
const PAGE: usize = 12;
/// A longer menu is slow to draw and to read.
const MOST_FUNCTIONS: usize = 200;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub answer: Option<SharedAnswer>,
    pub focus: Focus,
}

#[component]
pub fn PassesPanel(Props { answer, focus }: &Props) -> Html {
    let (search, changed_only) = (use_state_eq(String::new), use_state_eq(|| false));
    let (fold, list) = (use_fold(100), use_reveal(focus.step));
    let no_trace = Trace::default();
    let trace = answer.as_ref().and_then(|answer| answer.outcome.trace.as_ref()).unwrap_or(&no_trace);
    let query = Query { search: &search, spellings, changed_only: *changed_only, filter: &focus.filter };
    let entries = pass_list(trace, answer.as_ref().and_then(|answer| answer.preset.as_ref()), &query);
    let shown = fold.shown(&entries);
    let onkeydown = stepper(shown, focus);
    let oninput = {
        let search = search.clone();
        move |event: InputEvent| search.set(event.target_unchecked_into::<HtmlInputElement>().value())
    };
    let onchange = {
        let changed_only = changed_only.clone();
        move |_| changed_only.set(!*changed_only)
    };
    // In the search box, every other key edits the text.
    let search_keys = onkeydown.filter_reform(|event: KeyboardEvent| event.key().starts_with("Arrow").then_some(event));
    html! {
        <section class="pane passes" aria-label="Passes">
            <Splitter split={Split::InputWidth} />
            <Splitter split={Split::InputHeight} />
            <div class="pane-head">
                <h2>{"Passes"}</h2>
                <span class="boxes"><label><input type="checkbox" checked={*changed_only} {onchange} />{"Changed only"}</label></span>
            </div>
            <div class="pass-filters">
                <input
                    type="search"
                    aria-label="Search passes"
                    placeholder="Search"
                    spellcheck="false"
                    value={(*search).clone()}
                    {oninput}
                    onkeydown={move |event| { search_keys.emit(event); }}
                />
                {function_menu(trace, &search, focus)}
            </div>
            <div
                class="pass-list"
                role="listbox"
                aria-label="Steps"
                aria-activedescendant={option_id(focus.step)}
                tabindex="0"
                ref={list}
                {onkeydown}
            >
                {option(focus, None, classes!("whole"), "Whole run".into(), html! { {"Whole run"} })}
                for entry in shown {
                    {entry_rows(entry, trace, focus)}
                }
            </div>
            if entries.is_empty() && answer.is_some() {
                <p class="pass-note">{"No pass to list."}</p>
            }
            {fold.button(entries.len(), "passes")}
            if shown.iter().any(|entry| matches!(entry, Entry::Absent(..))) {
                <p class="pass-note">{"Passes with no dot are LLVM's, and do not run here."}</p>
            }
        </section>
    }
}

/// The keys that move the selection through the listed steps.
fn stepper(entries: &[Entry], focus: &Focus) -> Callback<KeyboardEvent> {
    let steps = entries.iter().flat_map(|entry| match entry {
        Entry::Pass { steps, .. } => &steps[..],
        Entry::Absent(..) => &[],
    });
    let stops: Vec<_> = [None].into_iter().chain(steps.copied().map(Some)).collect();
    let (at, last) = (stops.iter().position(|&stop| stop == focus.step).unwrap_or(0), stops.len() - 1);
    let go = focus.change(move |focus, to: usize| focus.step = stops[to]);
    Callback::from(move |event: KeyboardEvent| {
        go.emit(match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowDown" | "j" => last.min(at + 1),
            "ArrowUp" | "k" => at.saturating_sub(1),
            "Home" => 0,
            "End" => last,
            _ => return,
        });
        event.prevent_default();
    })
}

/// If there are too many functions to list, it lists the first that match the search.
fn function_menu(trace: &Trace, search: &str, focus: &Focus) -> Html {
    let is_long = trace.functions.len() > MOST_FUNCTIONS;
    let wanted = if is_long { search.trim().trim_start_matches('@').to_ascii_lowercase() } else { String::new() };
    let mut found = trace
        .functions
        .iter()
        .filter(|name| wanted.is_empty() || spellings(name).to_ascii_lowercase().contains(&wanted));
    let listed = found.by_ref().take(MOST_FUNCTIONS).cloned().map(Some);
    let mut functions: Vec<_> = [None].into_iter().chain(listed).collect();
    // A function that an edit has renamed stays in the menu, to show why the views are empty.
    let current = functions.iter().position(|function| *function == focus.filter.function).unwrap_or_else(|| {
        functions.push(focus.filter.function.clone());
        functions.len() - 1
    });
    let title = |function: &Option<String>| {
        function.as_ref().map_or("All functions".into(), |name| format!("@{}", short(name)))
    };
    let items: Vec<String> = functions.iter().map(title).collect();
    let on_choose = focus.change(move |focus, index: usize| {
        (focus.filter.function, focus.step) = (functions[index].clone(), None);
    });
    let prompt = found.next().map(|_| "Search to list other functions");
    list_menu("Function", prompt, items, Some(current), &on_choose)
}

fn entry_rows(entry: &Entry, trace: &Trace, focus: &Focus) -> Html {
    let (node, steps) = match entry {
        Entry::Pass { node, steps } => (&trace.tree[*node], steps),
        Entry::Absent(name, absence) => {
            return html! { <div class="row absent" role="option" aria-disabled="true" title={format!("{name}. {}.", absence.reason())}>{*name}</div> };
        }
    };
    let step_row = |index: usize, class: &'static str, text: &str| {
        let step = &trace.steps[index];
        let (verb, skipped) = (step.result.verb(), step.result.is_skip());
        let label = format!(
            "{} on {}{}: {verb}",
            node.name,
            short(&trace.unit_of(step)),
            if skipped { ", optnone" } else { "" }
        );
        let content =
            html! { <><span class="name">{named(text)}</span>if skipped { {" "}<small>{"optnone"}</small> }</> };
        option(focus, Some(index), classes!(class, "marked", verb), label, content)
    };
    if let (Level::Module, &[step]) = (node.level, &steps[..]) {
        return step_row(step, "pass", &node.name);
    }
    let first_change = steps.iter().find(|&&step| trace.steps[step].result == StepResult::Changed);
    let start = steps.iter().position(|&step| Some(step) == focus.step).unwrap_or(0) / PAGE * PAGE;
    let end = steps.len().min(start + PAGE);
    let more = |step: usize, text: String| html! { <div class="row step link" onclick={focus.select(Some(step))}>{text}</div> };
    html! {
        <div role="group" aria-label={node.name.clone()}>
            <div
                class={classes!("row", "pass", "marked", if first_change.is_some() { "changed" } else { "unchanged" })}
                title={node.name.clone()}
                onclick={first_change.or(steps.first()).map(|&step| focus.select(Some(step)))}
            >
                <span class="name">{&node.name}</span>
                if steps.is_empty() { <small>{"no turn"}</small> }
            </div>
            if start > 0 { {more(steps[start - 1], format!("{start} earlier"))} }
            for &step in &steps[start..end] {
                {step_row(step, "step", &trace.unit_of(&trace.steps[step]))}
            }
            if end < steps.len() { {more(steps[end], format!("{} more", steps.len() - end))} }
        </div>
    }
}

fn option(focus: &Focus, step: Option<usize>, class: Classes, label: String, content: Html) -> Html {
    html! {
        <div
            id={option_id(step)}
            class={classes!("row", class)}
            role="option"
            aria-selected={(focus.step == step).to_string()}
            aria-label={label.clone()}
            title={label}
            onclick={focus.select(step)}
        >
            {content}
        </div>
    }
}

fn option_id(step: Option<usize>) -> String {
    step.map_or("whole-run".into(), |step| format!("step-{step}"))
}
