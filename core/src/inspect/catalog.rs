//! What a pipeline field can offer.

use std::ops::Range;

use crate::Settings;
use crate::analysis::FUNCTION_ANALYSES;
use crate::pipeline::presets::{Preset, presets};
use crate::pipeline::{Level, Manager, Parameters, registry};

const PUNCTUATION: [char; 3] = [',', '(', ')'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Catalog {
    choices: Vec<Choice>,
    presets: Vec<Preset>,
}

/// A pass, or an adaptor such as `function()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub text: String,
    pub summary: String,
    level: Level,
    managers: Vec<Manager>,
}

pub struct Completion<'c> {
    /// The bytes of the name that the cursor is in.
    name: Range<usize>,
    /// Those that start with what was typed come first.
    pub choices: Vec<&'c Choice>,
}

impl Catalog {
    pub fn of_registry() -> Self {
        let mut choices = Vec::new();
        let mut offer = |text, summary: &str, level, legacy: bool| {
            let managers = [Manager::New].into_iter().chain(legacy.then_some(Manager::Legacy)).collect();
            choices.push(Choice { text, summary: summary.into(), level, managers });
        };
        for pass in registry::all() {
            match pass.parameters {
                Parameters::Words(_) => offer(pass.name.into(), pass.summary, pass.level(), pass.legacy.is_some()),
                Parameters::Analysis => {
                    for analysis in FUNCTION_ANALYSES {
                        let legacy = pass.name == "require" && analysis.legacy.is_some();
                        offer(format!("{}<{}>", pass.name, analysis.name), pass.summary, pass.level(), legacy);
                    }
                }
            }
        }
        offer("function()".into(), "Runs its passes on one function after another", Level::Function, false);
        offer("cgscc()".into(), "Runs its passes on each cycle of the call graph, callees first", Level::Cgscc, false);
        offer("module()".into(), "Runs its passes on the whole module", Level::Module, false);
        Self { choices, presets: presets(Manager::New).chain(presets(Manager::Legacy)).collect() }
    }

    pub fn presets(&self, manager: Manager) -> impl Iterator<Item = &Preset> {
        self.presets.iter().filter(move |preset| preset.manager == manager)
    }

    /// The preset that these settings run, if they run one.
    pub fn preset_of(&self, settings: &Settings) -> Option<&Preset> {
        self.presets(settings.manager).find(|preset| preset.passes == settings.passes)
    }

    /// The same settings under another manager. A preset is spelled anew, and any other pipeline stays as written.
    pub fn switched(&self, settings: &Settings, manager: Manager) -> Settings {
        let twin = self.preset_of(settings).and_then(|own| self.presets(manager).find(|twin| twin.title == own.title));
        let passes = twin.map_or(&settings.passes, |twin| &twin.passes).clone();
        Settings { manager, passes, ..settings.clone() }
    }

    /// What may stand at `cursor`, which counts bytes.
    pub fn complete(&self, text: &str, cursor: usize, manager: Manager) -> Completion<'_> {
        let (head, tail) = text.split_at(text.floor_char_boundary(cursor));
        let start = head.rfind(PUNCTUATION).map_or(0, |mark| mark + 1);
        let name = start..head.len() + tail.find(PUNCTUATION).unwrap_or(tail.len());
        let typed = head[start..].trim().to_ascii_lowercase();
        let level = if manager == Manager::New { level_after(head) } else { Level::Module };
        let mut choices: Vec<&Choice> = Vec::new();
        for choice in self.choices.iter().filter(|_| !head[..start].ends_with(')')) {
            let fits = choice.level >= level && choice.managers.contains(&manager) && choice.text.contains(&typed);
            if fits && choices.iter().all(|listed| listed.text != choice.text) {
                choices.push(choice);
            }
        }
        crate::sort::by_key(&mut choices, |choice| !choice.text.starts_with(&typed));
        Completion { name, choices }
    }
}

impl Completion<'_> {
    /// The text with a choice in place of the name, and where the cursor then goes: after it, or into an adaptor.
    pub fn apply(&self, text: &str, choice: &Choice) -> (String, usize) {
        let (head, tail) = (&text[..self.name.start], &text[self.name.end..]);
        let adaptor = choice.text.strip_suffix("()");
        let inserted = adaptor.filter(|_| tail.starts_with('(')).unwrap_or(&choice.text);
        let cursor = head.len() + adaptor.map_or(inserted.len(), |name| name.len() + 1);
        ([head, inserted, tail].concat(), cursor)
    }
}

/// The level of the innermost adaptor that is still open.
fn level_after(text: &str) -> Level {
    let mut open = Vec::new();
    for piece in text.split_inclusive(PUNCTUATION) {
        if piece.ends_with('(') {
            open.push(Level::ALL.into_iter().find(|level| piece.starts_with(level.name())));
        } else if piece.ends_with(')') {
            open.pop();
        }
    }
    open.into_iter().flatten().max().unwrap_or(Level::Module)
}
