//! The toolbar's controls for what `llc` compiles for: the processor and the level.

use wavepass_core::Settings;
use wavepass_core::report::OptLevel;
use wavepass_core::target::{Arch, processor_names};
use yew::prelude::*;

use crate::widgets::Menu;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub settings: Settings,
    pub level: OptLevel,
    pub on_settings: Callback<Settings>,
    pub on_level: Callback<OptLevel>,
}

#[component]
pub fn TargetControls(props: &Props) -> Html {
    let options = use_memo((), |()| processor_options());
    let settings = props.settings.clone();
    let on_choose = props
        .on_settings
        .reform(move |name: String| Settings { cpu: (!name.is_empty()).then_some(name), ..settings.clone() });
    html! {
        <div class="control">
            <span title="-mcpu. A function with a target-cpu attribute keeps its own processor">
                <Menu label="Processor" value={props.settings.cpu.clone().unwrap_or_default()} {on_choose}>
                    {(*options).clone()}
                </Menu>
            </span>
            <span class="segments" role="radiogroup" aria-label="llc's level" title="The level at which llc makes the frames">
                for level in [OptLevel::O0, OptLevel::O2] {
                    <label>
                        <input
                            type="radio"
                            name="level"
                            checked={props.level == level}
                            onchange={props.on_level.reform(move |_| level)}
                        />
                        {format!("-{level:?}")}
                    </label>
                }
            </span>
        </div>
    }
}

fn processor_options() -> Html {
    let (generic, named): (Vec<_>, Vec<_>) = processor_names(Arch::Amdgcn).partition(|name| name.contains("generic"));
    let (mut numbered, code_names): (Vec<_>, Vec<_>) = named.into_iter().partition(|name| name.starts_with("gfx"));
    wavepass_core::sort::by_key(&mut numbered, |name| name.len());
    let r600 = processor_names(Arch::R600).collect();
    let groups = [("AMDGCN", numbered), ("Generic", generic), ("Code names", code_names), ("R600", r600)];
    html! {
        <>
            <option value="">{"No -mcpu"}</option>
            for (label, names) in groups {
                <optgroup {label}>
                    for name in names {
                        <option value={name}>{name}</option>
                    }
                </optgroup>
            }
        </>
    }
}
