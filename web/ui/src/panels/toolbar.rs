//! The top of the window: a row of things to open and to do, then a row of settings.

use wavepass_core::Settings;
use wavepass_core::passes::lower_module_lds::Strategy;
use wavepass_core::report::OptLevel;
use yew::prelude::*;

use super::target::TargetControls;
use super::theme::ThemeMenu;
use crate::examples::EXAMPLES;
use crate::teaching::{LessonMenu, PresentButton};
use crate::widgets::list_menu;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub settings: Settings,
    pub level: OptLevel,
    pub example: Option<usize>,
    pub on_settings: Callback<Settings>,
    pub on_level: Callback<OptLevel>,
    pub on_example: Callback<usize>,
    /// They lead the row of settings.
    #[prop_or_default]
    pub children: Html,
}

impl Props {
    fn change(&self, edit: impl Fn(&mut Settings) + 'static) -> Callback<Event> {
        let settings = self.settings.clone();
        self.on_settings.reform(move |_| {
            let mut changed = settings.clone();
            edit(&mut changed);
            changed
        })
    }
}

#[component]
pub fn Toolbar(props: &Props) -> Html {
    let titles = EXAMPLES.iter().map(|example| example.title);
    html! {
        <header class="toolbar">
            <div class="toolbar-row">
                <h1><img src="icon.svg" alt="" />{"Wavepass"}</h1>
                // What to open.
                <div class="toolbar-sources">
                    {list_menu("Example", Some("Examples…"), titles, props.example, &props.on_example)}
                    <LessonMenu />
                </div>
                // What to do with the run.
                <div class="toolbar-actions">
                    <ThemeMenu />
                    <PresentButton />
                    <super::share::ShareButton />
                </div>
            </div>
            <div class="toolbar-row settings">
                {props.children.clone()}
                <TargetControls
                    settings={props.settings.clone()}
                    level={props.level}
                    on_settings={props.on_settings.clone()}
                    on_level={props.on_level.clone()}
                />
                {lds_controls(props)}
            </div>
        </header>
    }
}

fn lds_controls(props: &Props) -> Html {
    let options = &props.settings.options;
    html! {
        <>
            <div class="control strategy" role="radiogroup" aria-label="Strategy" title="-amdgpu-lower-module-lds-strategy">
                <span class="caption">{"Strategy"}</span>
                <span class="segments">
                    for strategy in Strategy::ALL {
                        <label>
                            <input
                                type="radio"
                                name="strategy"
                                checked={options.lds_strategy == strategy}
                                onchange={props.change(move |settings| settings.options.lds_strategy = strategy)}
                            />
                            {strategy.name()}
                        </label>
                    }
                </span>
            </div>
            <label class="control" title="-amdgpu-super-align-lds-globals">
                <input
                    type="checkbox"
                    checked={options.super_align_lds}
                    onchange={props.change(|settings| settings.options.super_align_lds ^= true)}
                />
                {"Super-align"}
            </label>
        </>
    }
}
