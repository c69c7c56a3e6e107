//! `wavepass link`, as a shell sees it.

use std::io::Write;
use std::process::{Command, Stdio};

use wavepass_core::link::{Link, Setup};
use wavepass_core::report::OptLevel;

const TWO_KERNELS: &str = "; Two kernels.\n@a = addrspace(3) global i32 poison\n@b = addrspace(3) global i64 poison\n\
    define amdgpu_kernel void @one() {\n  store i32 1, ptr addrspace(3) @a\n  ret void\n}\n\
    define amdgpu_kernel void @\"t|o\"() {\n  store i64 2, ptr addrspace(3) @b\n  ret void\n}\n";

/// Standard output and standard error, or after status 1 only standard error.
fn wavepass(line: &str, input: impl AsRef<[u8]>) -> Result<(String, String), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wavepass"));
    command.args(line.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A refusal may come before the input is read.
    _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let ended = child.wait_with_output().unwrap();
    let [out, errors] = [ended.stdout, ended.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if ended.status.success() {
        return Ok((out, errors));
    }
    assert_eq!((ended.status.code(), out.as_str()), (Some(1), ""));
    Err(errors)
}

fn link(flags: &str, input: impl AsRef<[u8]>) -> Link {
    Link::from_url(&wavepass(&format!("link {flags}"), input).unwrap().0).unwrap()
}

#[test]
fn a_plain_link_opens_as_the_page_does() {
    let expected = Link::new(Setup::new(TWO_KERNELS)).fragment().unwrap();
    assert_eq!(wavepass("link", TWO_KERNELS), Ok((format!("http://localhost:8000/#{expected}\n"), String::new())));
    let (url, _) = wavepass("link --base https://example.org/play/#v1.old -", TWO_KERNELS).unwrap();
    assert_eq!(url, format!("https://example.org/play/#{expected}\n"));
}

#[test]
fn flags_go_into_the_link() {
    let Link { setup, look, .. } =
        link("-O0 --view calls -mcpu=gfx942 -p dce -amdgpu-lower-module-lds-strategy=table", "");
    assert_eq!((setup.level, look.view.as_deref()), (OptLevel::O0, Some("calls")));
    assert_eq!(setup.settings.to_flags(), ["-mcpu=gfx942", "-passes=dce", "-amdgpu-lower-module-lds-strategy=table"]);
}

#[test]
fn decoding_gives_ir_that_its_own_command_runs() {
    let (url, _) = wavepass("link -mcpu=gfx90a", TWO_KERNELS).unwrap();
    let flags = "-S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -passes=amdgpu-lower-module-lds";
    let decoded = format!("; opt {flags} < input.ll\n{TWO_KERNELS}");
    assert_eq!(wavepass(&format!("link --decode {url}"), "").unwrap().0, decoded);
    assert_eq!(wavepass("link --decode -", &url).unwrap().0, decoded);
    assert!(wavepass(&format!("opt {flags}"), decoded).unwrap().0.contains("@llvm.amdgcn.kernel.one.lds ="));
}

#[test]
fn a_line_break_in_a_setting_stays_in_the_comment() {
    let mut setup = Setup::new("@a = global i8 0\n");
    setup.settings.cpu = Some("x\r\n@b = global i8 0".into());
    let (decoded, _) = wavepass("link --decode -", Link::new(setup).fragment().unwrap()).unwrap();
    assert_eq!(decoded.split(['\r', '\n']).skip(1).collect::<String>(), "@a = global i8 0");
}

#[test]
fn the_input_can_be_cut() {
    assert_eq!(link("--drop-comments", TWO_KERNELS).setup.source, TWO_KERNELS.replace("; Two kernels.\n", ""));
    let stale = "define void @f() {\n  ret void, !dbg !{}\n}\n";
    assert_eq!(link("--drop-debug-info", stale).setup.source, "define void @f() {\n  ret void\n}\n");
    let source = link("--finding exceeds", TWO_KERNELS.replace("global i32", "global [99999 x i8]")).setup.source;
    assert!(source.contains("@one") && !source.contains("@b"), "{source}");
    for name in ["t|o", "@\"t|o\""] {
        let source = link(&format!("--kernel {name}"), TWO_KERNELS).setup.source;
        assert!(source.contains("@b") && !source.contains("@one") && !source.contains("@a"), "{source}");
    }
}

#[test]
fn the_run_can_be_printed_as_markdown_or_as_a_lit_test() {
    let print = |flags: &str| wavepass(&format!("link {flags}"), TWO_KERNELS).unwrap().0;
    assert!(print("--as markdown").starts_with(&format!("[Open in Wavepass]({})\n", print("").trim_end())));
    let test = print("--as lit --kernel one");
    assert!(test.starts_with("; RUN: opt -S ") && test.contains("; CHECK-LABEL: define amdgpu_kernel void @one()"));
    assert!(!test.contains("@b"));
}

#[test]
fn a_long_link_is_printed_with_advice() {
    let noise: String = (0..1000_u64).map(|line| format!("; {:x}\n", line.pow(5) % 999_983)).collect();
    let (url, note) = wavepass("link", &noise).unwrap();
    assert!(url.len() > 2000 && note.contains("Discord takes 2,000") && note.contains("--drop-comments"));
}

#[test]
fn refusals_say_why() {
    let (url, _) = wavepass("link", TWO_KERNELS).unwrap();
    let cases: [(&str, &[u8], &str); 10] = [
        ("--decode -", &url.as_bytes()[..url.len() - 20], "cut short"),
        ("--decode #v99.AAAA", b"", "newer version"),
        ("--decode #v1.A -O0", b"", "no other flag"),
        ("--view frame", b"", "the views are: frames,"),
        ("-passes=sroa", b"", "does not have LLVM's pass 'sroa'"),
        ("-print-after-all", b"", "cannot hold '-print-after-all'"),
        ("--kernel three", TWO_KERNELS.as_bytes(), "its kernels are @one and @\"t|o\""),
        ("--finding exceeds", TWO_KERNELS.as_bytes(), "no finding has 'exceeds'"),
        ("--kernel k", b"\ndefine oops", "<stdin>:2:8"),
        ("", b"BC\xC0\xDE", "LLVM bitcode"),
    ];
    for (flags, input, words) in cases {
        let message = wavepass(&format!("link {flags}"), input).unwrap_err();
        assert!(message.contains(words), "{flags}: {message}");
    }
}
