//! The theme menu. web/boot/theme.ts applies the stored choice on the next visit.

use yew::prelude::*;

use crate::preferences::{recall, remember, root};
use crate::widgets::list_menu;

/// Each theme's name in theme.css, and its title.
const THEMES: [(&str, &str); 3] = [("system", "System theme"), ("light", "Light"), ("dark", "Dark")];

#[component]
pub fn ThemeMenu() -> Html {
    let chosen = use_state(|| {
        let stored = recall("theme");
        THEMES.iter().position(|&(name, _)| stored.as_deref() == Some(name)).unwrap_or(0)
    });
    let current = *chosen;
    let on_choose = Callback::from(move |index: usize| {
        let (name, _) = THEMES[index];
        root().set_attribute("data-theme", name).ok();
        remember("theme", Some(name));
        chosen.set(index);
    });
    html! {
        <span class="theme-menu" title="Light or dark">
            {list_menu("Theme", None, THEMES.map(|(_, title)| title), Some(current), &on_choose)}
        </span>
    }
}
