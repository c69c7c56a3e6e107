//! A lit test's RUN lines, offered as settings above the editor.

use wavepass_core::Settings;
use wavepass_core::report::{OptLevel, count};
use wavepass_core::run_lines::RunLine;
use yew::prelude::*;

use crate::page::use_page;
use crate::widgets::use_fold;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lines: Vec<RunLine>,
    /// Those in force.
    pub settings: Settings,
    pub level: OptLevel,
}

#[component]
pub fn RunLines(Props { lines, settings, level }: &Props) -> Html {
    let (page, fold) = (use_page(), use_fold(24));
    let item = |line: &RunLine| {
        let (applied, in_use) = (line.clone(), line.is_applied(settings, *level));
        let onclick = page.on_press(move |link| {
            applied.apply_to(&mut link.setup.settings, &mut link.setup.level);
            link.look.step = None;
        });
        let lacking = [("pass", "passes", &line.lacking_passes), ("flag", "flags", &line.lacking_flags)];
        let title = format!("Use the settings of line {}", line.line);
        html! {
            <li>
                <button aria-pressed={in_use.to_string()} {title} {onclick}>
                    {if in_use { "In use" } else { "Use" }}
                </button>
                <span>
                    <code>{&line.command}</code>
                    for (one, many, names) in lacking.into_iter().filter(|(.., names)| !names.is_empty()) {
                        <small>
                            {"Wavepass lacks the "}{if names.len() == 1 { one } else { many }}{" "}{names.join(", ")}
                        </small>
                    }
                </span>
            </li>
        }
    };
    let commands = count(lines.len() as u64, "RUN command");
    html! {
        if !lines.is_empty() {
            <details class="run-lines" open=true>
                <summary>{format!("This lit test has {commands} to take settings from")}</summary>
                <ul aria-label="RUN lines">{for fold.shown(lines).iter().map(item)}</ul>
                {fold.button(lines.len(), "commands")}
            </details>
        }
    }
}
