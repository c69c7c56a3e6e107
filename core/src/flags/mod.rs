//! `opt`'s flags, to settings and back.

mod own;
mod table;
mod value;

use crate::pipeline::{Level, Manager, Pipeline, did_you_mean, is_llvm_pass, legacy_analysis, registry, unknown_pass};
use crate::{Diagnostic, Settings};
use table::{FLAGS, Flag};

const ENABLE_LEGACY: &str = "bugpoint-enable-legacy-pm";

/// A flag that the caller handles itself, such as the command's `-o`.
#[derive(Clone, Copy, Debug)]
pub struct OwnFlag {
    pub name: &'static str,
    pub takes_value: bool,
}

/// A command line, sorted out.
#[derive(Debug, Default)]
pub struct Arguments {
    pub settings: Settings,
    /// The caller's own flags, in order, each with its value or else an empty one.
    pub own: Vec<(&'static str, String)>,
    /// All that is not a flag. `-` is among them.
    pub files: Vec<String>,
}

impl Arguments {
    /// A flag has one dash or two, and its value follows an `=` or is the next argument. `--` ends the flags.
    pub fn parse(arguments: &[String], own_flags: &[OwnFlag]) -> Result<Self, Diagnostic> {
        let (mut parsed, mut choice, mut rest) = (Self::default(), ManagerChoice::default(), arguments.iter());
        while let Some(argument) = rest.next() {
            if argument == "--" {
                parsed.files.extend(rest.by_ref().cloned());
                break;
            }
            let Some(flag) = argument.strip_prefix("--").or(argument.strip_prefix('-')).filter(|flag| !flag.is_empty())
            else {
                parsed.files.push(argument.clone());
                continue;
            };
            let (name, given) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let name = if name == "p" { "passes" } else { name };
            let mut value = |bare: Option<&'static str>| {
                let missing = || Diagnostic::error(format!("the flag '-{name}' needs a value"));
                given.or(bare).or_else(|| rest.next().map(String::as_str)).ok_or_else(missing)
            };
            if let Some(known) = FLAGS.iter().find(|known| known.name == name) {
                choice.is_explicit |= name == "pass-manager";
                parsed.assign(known, value(known.bare)?)?;
            } else if let Some(own) = own_flags.iter().find(|own| own.name == name && own.takes_value) {
                parsed.own.push((own.name, value(None)?.into()));
            } else {
                match own_flags.iter().find(|own| own.name == name) {
                    Some(own) => parsed.own.push((own.name, String::new())),
                    None => choice.take(name, own_flags)?,
                }
                if given.is_some() {
                    return Err(Diagnostic::error(format!("the flag '-{name}' takes no value")));
                }
            }
        }
        choice.apply(&mut parsed.settings)?;
        Ok(parsed)
    }

    fn assign(&mut self, flag: &Flag, value: &str) -> Result<(), Diagnostic> {
        let added_to = self.settings.features.as_ref().filter(|_| flag.name == "mattr");
        let whole = added_to.map_or_else(|| value.to_owned(), |earlier| format!("{earlier},{value}"));
        (flag.assign)(&mut self.settings, &whole).ok_or_else(|| bad_value(flag, value))
    }
}

fn bad_value(flag: &Flag, value: &str) -> Diagnostic {
    let refusal = Diagnostic::error(format!("the flag '-{}' cannot take the value '{value}'", flag.name));
    refusal.remedy(format!("write {}", usage(flag, true)))
}

/// The flags that decide together which manager runs.
#[derive(Default)]
struct ManagerChoice<'a> {
    /// `--pass-manager` was given.
    is_explicit: bool,
    enable_legacy: bool,
    /// The passes that were given as flags.
    passes: Vec<&'a str>,
}

impl<'a> ManagerChoice<'a> {
    /// Takes a flag that sets no field.
    fn take(&mut self, name: &'a str, own_flags: &[OwnFlag]) -> Result<(), Diagnostic> {
        match name {
            // The output is text in any case.
            "S" => {}
            ENABLE_LEGACY => self.enable_legacy = true,
            _ if registry::find(name, Level::Module).is_some() || legacy_analysis(name).is_some() => {
                self.passes.push(name)
            }
            _ => return Err(unknown_flag(name, own_flags)),
        }
        Ok(())
    }

    fn apply(self, settings: &mut Settings) -> Result<(), Diagnostic> {
        let is_pinned = |name: &&str| {
            registry::find(name, Level::Module).and_then(|pass| pass.legacy).is_some_and(|legacy| legacy.pinned)
        };
        if !self.is_explicit && settings.passes.is_empty() && (self.enable_legacy || self.passes.iter().any(is_pinned))
        {
            settings.manager = Manager::Legacy;
        }
        let Some(first) = self.passes.first() else { return Ok(()) };
        let listed = self.passes.join(",");
        if settings.manager == Manager::Legacy && settings.passes.is_empty() {
            settings.passes = listed;
            return Ok(());
        }
        let refusal = Diagnostic::error("the `opt -passname` syntax for the new pass manager is not supported");
        Err(if !settings.passes.is_empty() {
            Diagnostic::error(format!("'-{first}' cannot be given together with -passes"))
                .remedy("name every pass in -passes")
        } else {
            let pipeline = crate::pipeline::explicit_form(&listed).unwrap_or(listed);
            let cause = match self.is_explicit {
                true => format!("'-{first}' names a pass for the legacy manager"),
                false => format!("'-{first}' is not among the passes that are pinned to the legacy manager"),
            };
            refusal.because(cause).remedy(format!("write -passes='{pipeline}', or use --pass-manager=legacy"))
        })
    }
}

fn unknown_flag(name: &str, own_flags: &[OwnFlag]) -> Diagnostic {
    if is_llvm_pass(name) {
        return unknown_pass(name);
    }
    if matches!(name.as_bytes(), [b'O', b'0'..=b'3' | b's' | b'z']) {
        return Diagnostic::error(format!("Wavepass does not have LLVM's pipeline '-{name}'"))
            .remedy("run it with LLVM's `opt -S` first, or name the passes with -passes");
    }
    let flags = FLAGS.iter().map(|flag| flag.name).chain(own_flags.iter().map(|own| own.name));
    let known = flags.chain([ENABLE_LEGACY]).chain(registry::TRANSFORMS.iter().map(|pass| pass.name));
    let remedy = did_you_mean(name, known, "-").unwrap_or_else(|| "`wavepass opt --help` lists the flags".into());
    Diagnostic::error(format!("unknown flag '-{name}'")).remedy(remedy)
}

/// A switch shows its values only `in_full`.
fn usage(flag: &Flag, in_full: bool) -> String {
    match flag.bare {
        None => format!("-{}={}", flag.name, (flag.expected)()),
        Some("true") if !in_full => format!("-{}", flag.name),
        Some(_) => format!("-{}[={}]", flag.name, (flag.expected)()),
    }
}

impl Settings {
    pub fn from_flags(flags: &[String]) -> Result<Self, Diagnostic> {
        let Arguments { settings, files, .. } = Arguments::parse(flags, &[])?;
        files.first().map_or(Ok(settings), |file| Err(Diagnostic::error(format!("'{file}' is not a flag"))))
    }

    /// Sets one flag, named without its dash.
    pub fn set_flag(&mut self, name: &str, value: &str) -> Result<(), Diagnostic> {
        let unknown = || Diagnostic::error(format!("unknown flag '-{name}'"));
        let flag = FLAGS.iter().find(|flag| flag.name == name).ok_or_else(unknown)?;
        (flag.assign)(self, value).ok_or_else(|| bad_value(flag, value))
    }

    /// The name and value of each flag that is not as in `other`.
    pub fn differences<'s>(&'s self, other: &'s Self) -> impl Iterator<Item = (&'static str, String)> + 's {
        FLAGS.iter().filter_map(move |flag| Some((flag.name, (flag.difference)(self, other)?)))
    }

    /// Flags that mean these settings, both to us and to `opt`. No flag stands for `default_triple`.
    pub fn to_flags(&self) -> Vec<String> {
        let mut implied = Self::default();
        let mut flags = Vec::new();
        // `opt` runs its legacy manager only on passes that are given as flags. A faulty list stays as it was written.
        if let (Manager::Legacy, Ok(pipeline)) = (self.manager, Pipeline::parse(&self.passes, self.manager)) {
            let names = pipeline.spelling();
            flags.extend([ENABLE_LEGACY].into_iter().chain(names.split_terminator(',')).map(|name| format!("-{name}")));
            (implied.manager, implied.passes) = (self.manager, self.passes.clone());
        }
        let spell = |flag: &Flag| match (flag.difference)(self, &implied)? {
            value if flag.bare == Some(&value) => Some(format!("-{}", flag.name)),
            value => Some(format!("-{}={value}", flag.name)),
        };
        FLAGS.iter().filter_map(spell).chain(flags).collect()
    }

    /// Each flag's usage and meaning, for `--help`.
    pub fn flag_help() -> Vec<(String, &'static str)> {
        let legacy = [
            (format!("-{ENABLE_LEGACY}"), "Run the passes that are given as flags under the legacy manager"),
            ("-PASS".into(), "Add a pass to the legacy manager"),
        ];
        FLAGS.iter().map(|flag| (usage(flag, false), flag.help)).chain(legacy).collect()
    }
}

#[cfg(test)]
mod tests;
