//! A diff in a code view. A very long one starts folded, as the browser takes a while over each changed line.

use std::ops::Range;

use wavepass_worker::{Answer, Hunk};
use yew::prelude::*;

use crate::app::SharedAnswer;
use crate::bridge::{self, Viewer};
use crate::widgets::{use_code_view, use_fold};

const FIRST_CHANGED_LINES: usize = 500;

/// What the old side is.
#[derive(Clone, Copy, PartialEq)]
pub enum Since {
    /// The IR before the selected step, or before the whole run.
    Step,
    Pin,
}

struct Sides<'a> {
    before: &'a str,
    after: &'a str,
    hunks: &'a [Hunk],
}

impl Since {
    fn sides(self, answer: &Answer) -> Option<Sides<'_>> {
        Some(match self {
            Self::Step => {
                let snapshot = answer.outcome.snapshot.as_ref()?;
                Sides { before: &snapshot.before, after: &snapshot.after, hunks: &answer.hunks }
            }
            Self::Pin => {
                let outputs = answer.pinned.as_ref()?.outputs.as_ref().ok()?;
                Sides { before: &outputs.pinned, after: answer.outcome.after.as_ref()?, hunks: &outputs.hunks }
            }
        })
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub answer: SharedAnswer,
    pub since: Since,
}

#[component]
pub fn Changes(&Props { ref answer, since }: &Props) -> Html {
    let (host, viewer) = use_code_view(Viewer::new);
    let fold = use_fold(FIRST_CHANGED_LINES);
    let total = since.sides(answer).map_or(0, |sides| sides.hunks.iter().map(height).sum());
    use_effect_with((answer.clone(), fold.limit()), move |(answer, limit)| match since.sides(answer) {
        Some(Sides { after, hunks: [], .. }) => viewer.show_text(after),
        Some(Sides { before, after, hunks }) if total <= *limit => {
            viewer.show_diff(before, after, bridge::data(&hunks))
        }
        Some(Sides { before, after, hunks }) => {
            let hunks = first_hunks(hunks, *limit);
            let last = &hunks[hunks.len() - 1];
            let (before, after) = (first_lines(before, last.before.end), first_lines(after, last.after.end));
            viewer.show_diff(before, after, bridge::data(&hunks));
        }
        None => {}
    });
    html! { <>{host}{fold.button(total, "changed lines")}</> }
}

/// A line that was rewritten counts once.
fn height(hunk: &Hunk) -> usize {
    hunk.before.len().max(hunk.after.len())
}

/// Those that change the first `lines` lines to be changed. The last may be cut short.
fn first_hunks(hunks: &[Hunk], mut lines: usize) -> Vec<Hunk> {
    let shorten = |hunk: &Hunk| {
        let cut = |range: &Range<u32>| range.start..range.start + range.len().min(lines) as u32;
        let hunk = (lines > 0).then(|| Hunk { before: cut(&hunk.before), after: cut(&hunk.after) })?;
        lines -= height(&hunk);
        Some(hunk)
    };
    hunks.iter().map_while(shorten).collect()
}

fn first_lines(text: &str, count: u32) -> &str {
    &text[..text.split_inclusive('\n').take(count as usize).map(str::len).sum()]
}
