//! The little of Markdown that lessons and the glossary use, and a lesson's checked claims.

use serde::Serialize;

pub type Paragraph = Vec<Run>;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Run {
    pub text: String,
    pub style: Style,
    /// For `{TEXT = SOURCE}`: where in a run's outcome the tests find this text.
    pub source: Option<String>,
}

/// Serialised as the name of its HTML element.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Span,
    Em,
    Strong,
    Code,
}

pub fn paragraph(mut rest: &str) -> Result<Paragraph, String> {
    let (mut runs, mut style) = (Vec::new(), Style::Span);
    let mut push = |text: &str, style, source: Option<&str>| {
        runs.extend((!text.is_empty()).then(|| Run { text: text.into(), style, source: source.map(Into::into) }));
    };
    while let Some(at) = rest.find(['`', '{', '*']) {
        push(&rest[..at], style, None);
        let (mark, after) = rest[at..].split_at(1);
        let up_to = |end| after.split_once(end).ok_or_else(|| format!("a '{mark}' is not closed"));
        rest = match mark {
            "`" => {
                let (code, after) = up_to('`')?;
                push(code, Style::Code, None);
                after
            }
            "{" => {
                let (claim, after) = up_to('}')?;
                let (text, source) = claim.split_once(" = ").ok_or("a claim is written {VALUE = PATH}")?;
                push(text, style, Some(source));
                after
            }
            _ => {
                let (marked, after) =
                    after.strip_prefix('*').map_or((Style::Em, after), |after| (Style::Strong, after));
                style = if style == marked { Style::Span } else { marked };
                after
            }
        };
    }
    push(rest, style, None);
    if style == Style::Span { Ok(runs) } else { Err("a '*' is not closed".into()) }
}
