//! The state's text in a URL: `v1.`, then a zlib stream in base64url.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use miniz_oxide::inflate::TINFLStatus;

use super::{Fault, Link};
use crate::Diagnostic;

const VERSION: u32 = 1;

/// A short link must not be able to fill the memory.
pub const MAX_INFLATED_BYTES: usize = 16 << 20;

/// Firefox opens no URL over 1 MiB.
pub const MAX_FRAGMENT_LENGTH: usize = 1_000_000;

/// A link that was cut may end inside a byte.
const BASE64URL: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

impl Link {
    /// What follows the `#`.
    pub fn fragment(&self) -> Result<String, Diagnostic> {
        let too_large = |cause: String| {
            Diagnostic::error("this is too much for a link")
                .because(cause)
                .remedy("drop the comments and the debug info, shrink it to one kernel, or send the file")
        };
        let text = self.to_text();
        if text.len() > MAX_INFLATED_BYTES {
            return Err(too_large(format!("a link holds at most {} MB of text", MAX_INFLATED_BYTES >> 20)));
        }
        let fragment = pack(&text);
        match fragment.len() {
            ..=MAX_FRAGMENT_LENGTH => Ok(fragment),
            length => Err(too_large(format!("it takes {length} characters, and the limit is {MAX_FRAGMENT_LENGTH}"))),
        }
    }

    /// Takes a whole URL or its fragment, as it may come out of a message: broken over lines, or with punctuation after it.
    pub fn from_url(url: &str) -> Result<Self, Diagnostic> {
        let fragment = url.rsplit_once('#').map_or(url, |(_, fragment)| fragment);
        Self::from_text(&unpack(&without_wrapping(fragment))?)
    }
}

pub(super) fn pack(text: &str) -> String {
    let mut fragment = format!("v{VERSION}.");
    BASE64URL.encode_string(miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 9), &mut fragment);
    // Markdown takes a final `_` for punctuation. A zero byte after the stream is never read.
    if fragment.ends_with(['_', '-']) {
        fragment += "AA";
    }
    fragment
}

fn without_wrapping(fragment: &str) -> String {
    // A browser has percent-encoded the spaces, brackets and quotes.
    let plain = ["%20", "%0A", "%0D", "%09", "%3E", "%22", "%60"]
        .into_iter()
        .fold(fragment.replace(char::is_whitespace, ""), |text, escape| text.replace(escape, ""));
    plain.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '>', '"', '\'', '`', '*', '…']).into()
}

fn unpack(fragment: &str) -> Result<String, Diagnostic> {
    let (prefix, data) = fragment.split_once('.').unwrap_or((fragment, ""));
    match prefix.strip_prefix('v').and_then(|version| version.parse::<u32>().ok()) {
        Some(VERSION) => {}
        Some(later) if later > VERSION => {
            return Err(Fault::Newer(format!("its format is {later}, and this release reads {VERSION}")).into());
        }
        _ => {
            return Err(Diagnostic::error("this is not a Wavepass link")
                .because(format!("the part after its '#' does not start with 'v{VERSION}.'")));
        }
    }
    let damaged = |cause: &str| Diagnostic::from(Fault::Damaged(cause.into()));
    // One character left over holds no whole byte.
    let whole = &data.as_bytes()[..data.len() - usize::from(data.len() % 4 == 1)];
    let packed = BASE64URL.decode(whole).map_err(|_| damaged("it has a character that no link has"))?;
    let text = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, MAX_INFLATED_BYTES);
    let text = text.map_err(|error| match error.status {
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => Fault::CutShort.into(),
        TINFLStatus::HasMoreOutput => {
            Diagnostic::error(format!("this link holds more than the limit of {} MB", MAX_INFLATED_BYTES >> 20))
        }
        _ => damaged("some of its characters were changed or lost"),
    })?;
    String::from_utf8(text).map_err(|_| damaged("what it holds is not text"))
}
