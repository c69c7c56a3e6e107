//! What runs and under which manager: the presets, the pipeline field and the switch.

use wavepass_core::Settings;
use wavepass_core::inspect::Catalog;
use wavepass_core::pipeline::Manager;
use yew::prelude::*;

use super::pipeline_field::PipelineField;
use crate::app::SharedAnswer;
use crate::widgets::list_menu;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub settings: Settings,
    /// The newest answer, which may refuse the pipeline.
    pub answer: Option<SharedAnswer>,
    pub on_settings: Callback<Settings>,
}

#[component]
pub fn PipelineBar(Props { settings, answer, on_settings }: &Props) -> Html {
    let catalog = use_memo((), |()| Catalog::of_registry());
    let on_passes = on_settings.reform({
        let settings = settings.clone();
        move |passes| Settings { passes, ..settings.clone() }
    });
    let (titles, pipelines): (Vec<_>, Vec<_>) =
        catalog.presets(settings.manager).map(|preset| (preset.title.clone(), preset.passes.clone())).unzip();
    let current = pipelines.iter().position(|passes| *passes == settings.passes);
    let on_preset = on_passes.reform(move |index: usize| pipelines[index].clone());
    let fault = answer.as_ref().and_then(|answer| answer.outcome.pipeline_error());
    let position = |manager, name| {
        let switched = catalog.switched(settings, manager);
        let onchange = on_settings.reform(move |_: Event| switched.clone());
        html! { <label><input type="radio" name="manager" checked={settings.manager == manager} {onchange} />{name}</label> }
    };
    html! {
        <section class="pipeline-bar" aria-label="What runs">
            {list_menu("Preset", Some("Presets…"), titles, current, &on_preset)}
            <PipelineField
                text={settings.passes.clone()}
                manager={settings.manager}
                catalog={catalog.clone()}
                fault={fault.as_ref().map(|(range, _)| range.clone())}
                on_text={on_passes}
            />
            <p id="pipeline-error" class="pipeline-error">
                if let Some((_, error)) = fault {
                    <strong>{&error.message}</strong>
                    if let Some(advice) = error.remedy.as_ref().or(error.cause.as_ref()) {
                        {": "}{advice}
                    }
                }
            </p>
            <span class="segments" role="radiogroup" aria-label="Pass manager" title="Pass manager">
                {position(Manager::Legacy, "Legacy")}
                {position(Manager::New, "New")}
            </span>
        </section>
    }
}
