//! The flags that have no control of their own. A link may set any, and none may act unseen.

use wavepass_core::Settings;
use yew::prelude::*;

const WITH_CONTROLS: [&str; 5] =
    ["mcpu", "passes", "pass-manager", "amdgpu-lower-module-lds-strategy", "amdgpu-super-align-lds-globals"];

pub fn other_flags(settings: &Settings, on_settings: &Callback<Settings>) -> Html {
    let unset = Settings { default_triple: settings.default_triple.clone(), ..Settings::default() };
    let flags: Vec<_> = settings.differences(&unset).collect();
    let button = |(name, value): &(&str, String)| {
        let mut without = unset.clone();
        for (kept, value) in flags.iter().filter(|(other, _)| other != name) {
            without.set_flag(kept, value).expect("a flag takes the value that it spells");
        }
        let flag = format!("-{name}={value}");
        html! {
            <button aria-label={format!("Remove {flag}")} onclick={on_settings.reform(move |_| without.clone())}>
                <code>{&flag}</code>{" ×"}
            </button>
        }
    };
    let buttons: Vec<_> = flags.iter().filter(|(name, _)| !WITH_CONTROLS.contains(name)).map(button).collect();
    html! {
        if !buttons.is_empty() {
            <section class="other-flags" aria-label="Other flags"><span class="quiet">{"Other flags"}</span>{for buttons}</section>
        }
    }
}
