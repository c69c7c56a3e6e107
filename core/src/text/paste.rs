//! Text that did not parse: finds the module inside it, or says what the text is instead.

use std::ops::Range;

use memchr::memmem;

use crate::{Diagnostic, Place};

const BUNDLE_START: &[u8] = b"__CLANG_OFFLOAD_BUNDLE____START__";
const BUNDLE_END: &[u8] = b"__CLANG_OFFLOAD_BUNDLE____END__";
const DUMP_HEADER: &[u8] = b"*** IR Dump ";
const MAKE_HIP_IR: &str = "clang -x hip --offload-arch=gfx942 --cuda-device-only -O2 -S -emit-llvm FILE";
const MAKE_OPENCL_IR: &str = "clang -x cl --target=amdgcn-amd-amdhsa -mcpu=gfx942 -O2 -S -emit-llvm FILE";

#[derive(Clone, Copy)]
struct Line<'s> {
    /// Without the spaces around it.
    text: &'s [u8],
    start: usize,
    /// Past its line break.
    end: usize,
}

impl Line<'_> {
    fn place(&self) -> Place {
        Place(self.start as u32)
    }

    fn contains(&self, needle: &[u8]) -> bool {
        memmem::find(self.text, needle).is_some()
    }

    fn starts_with_any(&self, starts: &[&str]) -> bool {
        starts.iter().any(|start| self.text.starts_with(start.as_bytes()))
    }

    /// Whether only IR has lines like this one.
    fn is_ir(&self) -> bool {
        self.starts_with_any(&[
            "define ",
            "declare ",
            "target triple",
            "target datalayout",
            "source_filename",
            "; ModuleID",
        ]) || (self.text.starts_with(b"@") && self.contains(b" = "))
    }
}

struct Text<'s> {
    source: &'s [u8],
    range: Range<usize>,
}

impl<'s> Text<'s> {
    fn bytes(&self) -> &'s [u8] {
        &self.source[self.range.clone()]
    }

    fn contains(&self, needle: &[u8]) -> bool {
        memmem::find(self.bytes(), needle).is_some()
    }

    fn lines(&self) -> impl Iterator<Item = Line<'s>> + use<'s> {
        self.bytes().split_inclusive(|&byte| byte == b'\n').scan(self.range.start, |start, line| {
            let text = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line).trim_ascii();
            let end = *start + line.len();
            Some(Line { text, start: std::mem::replace(start, end), end })
        })
    }

    /// The lines that hold `marker`. Most texts have none, which one quick search shows.
    fn lines_with(&self, marker: &'static [u8]) -> Vec<Line<'s>> {
        if self.contains(marker) { self.lines().filter(|line| line.contains(marker)).collect() } else { Vec::new() }
    }

    fn part(&self, range: Range<usize>) -> Self {
        Self { source: self.source, range }
    }
}

/// Given that `source[range]` failed with `error`, returns a smaller range to try, or the best error.
pub(super) fn find_module(
    source: &[u8],
    range: Range<usize>,
    processor: Option<&str>,
    error: Diagnostic,
) -> Result<Range<usize>, Diagnostic> {
    let text = Text { source, range };
    if let Some(binary) = name_binary(text.bytes()) {
        return Err(binary);
    }
    let inner = [fenced_block(&text), device_part(&text, processor), single_dump(&text)].into_iter().flatten().next();
    inner.unwrap_or_else(|| {
        Err(name_other_language(&text, &error).unwrap_or_else(|| explain_missing_context(&text, error)))
    })
}

pub(crate) fn name_binary(bytes: &[u8]) -> Option<Diagnostic> {
    let (what, remedy) = match bytes {
        // The second is how the magic number looks once it has been pasted as text.
        [b'B', b'C', 0xC0, 0xDE, ..] | [b'B', b'C', 0xEF, 0xBF, 0xBD, ..] | [0xDE, 0xC0, 0x17, 0x0B, ..] => {
            ("LLVM bitcode", "turn it into text with: llvm-dis FILE.bc".to_owned())
        }
        [0x7F, b'E', b'L', b'F', ..] => {
            ("a compiled code object", format!("make IR from its source with: {MAKE_HIP_IR}"))
        }
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
            ("UTF-16 text", "save it as UTF-8; in PowerShell, write it with clang's -o and not with >".to_owned())
        }
        _ if bytes.starts_with(b"__CLANG_OFFLOAD_BUNDLE__") || bytes.starts_with(b"CCOB") => {
            ("a binary offload bundle", format!("make IR for the device alone with: {MAKE_HIP_IR}"))
        }
        _ => return None,
    };
    Some(Diagnostic::error(format!("the input is {what}, which cannot be read as textual IR")).remedy(remedy))
}

/// The one Markdown code block that holds IR.
fn fenced_block(text: &Text) -> Option<Result<Range<usize>, Diagnostic>> {
    let marker: &[u8] = if text.contains(b"```") { b"```" } else { b"~~~" };
    let mut fences = text.lines_with(marker);
    // A compiler's error message underlines with tildes too, but never from the start of a line.
    fences.retain(|line| line.text.starts_with(marker));
    let blocks: Vec<_> = fences
        .chunks(2)
        .map(|pair| (pair[0], pair[0].end..pair.get(1).map_or(text.range.end, |close| close.start)))
        .collect();
    let mut with_ir = blocks.iter().filter(|(_, block)| text.part(block.clone()).lines().any(|line| line.is_ir()));
    match (with_ir.next(), with_ir.next()) {
        (Some((_, block)), None) => Some(Ok(block.clone())),
        (_, Some((fence, _))) => Some(Err(several("code blocks of IR", fence))),
        // The paste may have caught only the closing fence.
        (None, _) if fences.len() == 1 && fences[0].start > text.range.start => {
            Some(Ok(text.range.start..fences[0].start))
        }
        (None, _) => blocks.first().map(|(_, block)| Ok(block.clone())),
    }
}

fn several(what: &str, second: &Line) -> Diagnostic {
    Diagnostic::error(format!("the input holds several {what}, and only one module can be read"))
        .at(second.place())
        .because("the second one starts here")
        .remedy("keep the one that you want, and delete the others")
}

/// hipcc writes the IR for each processor and for the host into one file.
fn device_part(text: &Text, processor: Option<&str>) -> Option<Result<Range<usize>, Diagnostic>> {
    let (starts, ends) = (text.lines_with(BUNDLE_START), text.lines_with(BUNDLE_END));
    let devices: Vec<_> =
        starts.iter().filter(|line| line.contains(b"-amdgcn-") || line.contains(b"-amdgpu")).collect();
    let processor_of = |line: &Line| {
        let target = String::from_utf8_lossy(line.text).into_owned();
        target.find("gfx").and_then(|start| target[start..].split(':').next()).unwrap_or_default().to_owned()
    };
    let chosen = match devices[..] {
        [] => return None,
        [only] => Some(only),
        _ => devices.iter().copied().find(|line| Some(processor_of(line).as_str()) == processor),
    };
    let Some(start) = chosen else {
        let processors: Vec<_> = devices.iter().map(|line| processor_of(line)).collect();
        let error = Diagnostic::error("this bundle holds IR for several processors").at(devices[1].place());
        return Some(Err(error
            .because(format!("it has: {}", processors.join(", ")))
            .remedy("pick one of them as the processor (-mcpu)")));
    };
    Some(Ok(start.end..ends.iter().find(|end| end.start > start.start).map_or(text.range.end, |end| end.start)))
}

/// What `-print-after` and its relatives write. The legacy manager's header is not a comment.
fn single_dump(text: &Text) -> Option<Result<Range<usize>, Diagnostic>> {
    let mut headers = text.lines_with(DUMP_HEADER);
    // A lit test may check for such a header. One that starts with `#` heads machine IR.
    headers.retain(|line| line.starts_with_any(&["***", "; ***"]));
    if let [_, second, ..] = &headers[..] {
        return Some(Err(several("IR dumps", second)));
    }
    if let [_, second, ..] = &text.lines_with(b"; ModuleID = '")[..] {
        return Some(Err(several("modules", second)));
    }
    if let [_, second, ..] = &text.lines_with(b";--- ")[..] {
        return Some(Err(several("parts for split-file", second)));
    }
    headers.first().map(|header| Ok(header.end..text.range.end))
}

/// Only text that fails before its first line of IR is taken for another language.
fn name_other_language(text: &Text, error: &Diagnostic) -> Option<Diagnostic> {
    let failed_at = error.place?.0 as usize;
    if text.lines().take_while(|line| line.start <= failed_at).any(|line| line.is_ir()) {
        return None;
    }
    let has_line = |starts: &[&str]| text.lines().any(|line| line.starts_with_any(starts));
    let has_word = |words: &[&str]| words.iter().any(|word| text.contains(word.as_bytes()));
    let (what, remedy) = if has_line(&["--- |", "body:", "bb.0", "# Machine code for function", "# *** IR Dump"]) {
        (
            "machine IR (MIR)",
            "paste the LLVM IR that llc was given; in a .mir file, that is the part after '--- |'".to_owned(),
        )
    } else if has_line(&[".amdgcn_target", ".amdhsa_", ".text", ".globl", "s_", "v_", "ds_"]) {
        ("assembly", "add -emit-llvm to the clang command that made it".to_owned())
    } else if text.lines().any(|line| line.is_ir()) {
        return None;
    } else if has_word(&["__kernel", "kernel void", "get_global_id", "get_local_id"]) {
        ("OpenCL source", format!("make IR from it with: {MAKE_OPENCL_IR}"))
    } else if has_word(&["#pragma omp"]) {
        (
            "OpenMP source",
            "make IR from it with: clang -fopenmp --offload-arch=gfx942 --offload-device-only -O2 -S -emit-llvm FILE"
                .to_owned(),
        )
    } else if has_word(&["__global__", "__device__", "__shared__", "#include"]) {
        ("HIP or C++ source", format!("make IR from it with: {MAKE_HIP_IR}"))
    } else {
        return None;
    };
    Some(Diagnostic::error(format!("the input is {what}, not LLVM IR")).at(error.place).remedy(remedy))
}

/// A function on its own lacks the globals, types and metadata that it names.
fn explain_missing_context(text: &Text, error: Diagnostic) -> Diagnostic {
    let lacks_definition =
        ["use of undefined value '@", "use of undefined metadata", "use of undefined type", "use of undefined comdat"]
            .iter()
            .any(|start| error.message.starts_with(start))
            || error.message.contains("must be sized")
            || error.message.contains("unsized type");
    let is_lone = || text.lines().filter(Line::is_ir).all(|line| line.text.starts_with(b"define "));
    if !lacks_definition || !is_lone() {
        return error;
    }
    error
        .because("the input has functions but no globals or declarations, as when a pass dump prints one function")
        .remedy("print the whole module by adding -print-module-scope (for clang: -mllvm -print-module-scope)")
}
