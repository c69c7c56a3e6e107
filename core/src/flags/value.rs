//! How each type of setting is spelled after a flag's `=`.

use crate::passes::RemarkFilter;
use crate::passes::lower_module_lds::Strategy;
use crate::pipeline::{LegacyDetail, Manager, PrintChanged};

pub(super) trait FlagValue {
    /// What the flag means with no `=`. `None` if it takes the next argument.
    const BARE: Option<&'static str> = None;

    /// For `--help` and for refusals.
    fn expected() -> String;

    /// `None` if the text is no value of this type.
    fn assign(&mut self, text: &str) -> Option<()>;

    fn spelling(&self) -> String;
}

impl FlagValue for bool {
    const BARE: Option<&'static str> = Some("true");

    fn expected() -> String {
        "true|false".into()
    }

    fn assign(&mut self, text: &str) -> Option<()> {
        *self = match text {
            "" | "1" | "true" | "True" | "TRUE" => true,
            "0" | "false" | "False" | "FALSE" => false,
            _ => return None,
        };
        Some(())
    }

    fn spelling(&self) -> String {
        self.to_string()
    }
}

impl FlagValue for u32 {
    fn expected() -> String {
        "N".into()
    }

    fn assign(&mut self, text: &str) -> Option<()> {
        text.parse().ok().map(|number| *self = number)
    }

    fn spelling(&self) -> String {
        self.to_string()
    }
}

impl FlagValue for String {
    fn expected() -> String {
        "TEXT".into()
    }

    fn assign(&mut self, text: &str) -> Option<()> {
        text.clone_into(self);
        Some(())
    }

    fn spelling(&self) -> String {
        self.clone()
    }
}

impl FlagValue for RemarkFilter {
    fn expected() -> String {
        "REGEX".into()
    }

    fn assign(&mut self, text: &str) -> Option<()> {
        Self::new(text).map(|filter| *self = filter)
    }

    fn spelling(&self) -> String {
        self.pattern().into()
    }
}

impl<T: FlagValue + Default> FlagValue for Option<T> {
    const BARE: Option<&'static str> = T::BARE;

    fn expected() -> String {
        T::expected()
    }

    fn assign(&mut self, text: &str) -> Option<()> {
        self.get_or_insert_default().assign(text)
    }

    fn spelling(&self) -> String {
        self.as_ref().map(T::spelling).unwrap_or_default()
    }
}

/// Each use of the flag adds to the list.
impl FlagValue for Vec<String> {
    fn expected() -> String {
        "NAME,...".into()
    }

    fn assign(&mut self, text: &str) -> Option<()> {
        self.extend(text.split(',').map(String::from));
        Some(())
    }

    fn spelling(&self) -> String {
        self.join(",")
    }
}

/// A type with a fixed set of values.
trait Choice: Copy + PartialEq {
    const BARE: Option<&'static str> = None;

    fn choices() -> impl Iterator<Item = (&'static str, Self)>;
}

impl<T: Choice> FlagValue for T {
    const BARE: Option<&'static str> = <T as Choice>::BARE;

    fn expected() -> String {
        T::choices().map(|(name, _)| name).filter(|name| !name.is_empty()).collect::<Vec<_>>().join("|")
    }

    fn assign(&mut self, text: &str) -> Option<()> {
        T::choices().find(|&(name, _)| name == text).map(|(_, value)| *self = value)
    }

    fn spelling(&self) -> String {
        T::choices().find(|(_, value)| value == self).map_or("", |(name, _)| name).into()
    }
}

impl Choice for Strategy {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        Self::ALL.into_iter().map(|strategy| (strategy.name(), strategy))
    }
}

impl Choice for Manager {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        [("new", Self::New), ("legacy", Self::Legacy)].into_iter()
    }
}

impl Choice for LegacyDetail {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        let names = ["Disabled", "Arguments", "Structure", "Executions"];
        names.into_iter().zip([Self::Disabled, Self::Arguments, Self::Structure, Self::Executions])
    }
}

impl Choice for PrintChanged {
    const BARE: Option<&'static str> = Some("");

    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        [("", Self::Verbose), ("quiet", Self::Quiet)].into_iter()
    }
}
