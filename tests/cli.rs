//! The command as a shell sees it: files, pipes and exit status.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

const DEAD_ADD: &str = "define void @f() {\n  %dead = add i32 1, 2\n  ret void\n}\n";

struct Ended {
    status: Option<i32>,
    out: String,
    errors: String,
}

/// A folder to work in, which holds `in.ll`.
struct Shell(TempDir);

impl Shell {
    fn new() -> Self {
        let shell = Self(TempDir::new().unwrap());
        shell.write("in.ll", DEAD_ADD);
        shell
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }

    fn start(&self, line: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wavepass"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn run(&self, line: &str) -> Ended {
        finish(self.start(line))
    }

    fn pipe(&self, input: &str, line: &str) -> Ended {
        let mut child = self.start(line);
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        finish(child)
    }
}

fn finish(child: Child) -> Ended {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ended { status: output.status.code(), out: text(output.stdout), errors: text(output.stderr) }
}

impl Ended {
    #[track_caller]
    fn success(self) -> String {
        assert_eq!((self.status, self.errors.as_str()), (Some(0), ""));
        self.out
    }

    #[track_caller]
    fn assert_refused(self, expected: &str) {
        assert_eq!((self.status, self.out.as_str()), (Some(1), ""));
        assert!(self.errors.contains(expected), "{}", self.errors);
    }
}

#[test]
fn reads_a_file_or_standard_input_and_always_prints_text() {
    let shell = Shell::new();
    let printed =
        |name| format!("; ModuleID = '{name}'\nsource_filename = \"{name}\"\n\ndefine void @f() {{\n  ret void\n}}\n");
    assert_eq!(shell.run("opt in.ll -passes dce").success(), printed("in.ll"));
    for line in ["opt -S -passes=dce", "opt --passes=dce - -o -"] {
        assert_eq!(shell.pipe(DEAD_ADD, line).success(), printed("<stdin>"));
    }
}

#[test]
#[cfg(unix)]
fn reads_files_that_cannot_be_mapped() {
    let shell = Shell::new();
    shell.write("empty.ll", "");
    assert_eq!(shell.run("opt empty.ll").success(), "; ModuleID = 'empty.ll'\nsource_filename = \"empty.ll\"\n");
    assert!(shell.pipe(DEAD_ADD, "opt -passes=dce /dev/stdin").success().ends_with("{\n  ret void\n}\n"));
    shell.run("opt .").assert_refused("cannot read '.'");
}

#[test]
fn writes_a_new_file_or_replaces_its_own_input() {
    let shell = Shell::new();
    let expected = shell.run("opt -passes=dce in.ll").success();
    for name in ["new.ll", "in.ll"] {
        assert_eq!(shell.run(&format!("opt -passes=dce in.ll -o {name}")).success(), "");
        assert_eq!(shell.read(name).as_ref(), Some(&expected));
    }
    assert_eq!(fs::read_dir(&shell.0).unwrap().count(), 2);
}

#[test]
fn a_large_module_gives_the_same_output_however_it_is_verified() {
    let shell = Shell::new();
    shell
        .write("large.ll", &(0..30_000).map(|index| DEAD_ADD.replace("@f", &format!("@f{index}"))).collect::<String>());
    let printed = shell.run("opt -passes=dce large.ll").success();
    assert_eq!(printed.matches("() {\n  ret void\n}\n").count(), 30_000);
    assert!(printed == shell.run("opt -passes=dce -disable-verify large.ll").success());
}

#[test]
fn a_failure_leaves_the_output_file_as_it_was() {
    let shell = Shell::new();
    shell.write("out.ll", "precious");
    shell.pipe("nonsense", "opt -o out.ll").assert_refused("error");
    shell.run("opt in.ll -passes=amdgpu-lower-module-lds -o out.ll").assert_refused("-mtriple=amdgcn-amd-amdhsa");
    shell.run("opt in.ll -passes=nothing -o never.ll").assert_refused("unknown pass name 'nothing'");
    assert_eq!((shell.read("out.ll").as_deref(), shell.read("never.ll")), (Some("precious"), None));
}

#[cfg(unix)]
#[test]
fn replacing_a_file_keeps_its_mode_and_the_link_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let shell = Shell::new();
    let (file, link) = (shell.0.path().join("in.ll"), shell.0.path().join("link.ll"));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    shell.run("opt in.ll -passes=dce -o link.ll").success();
    assert!(link.is_symlink() && !shell.read("in.ll").unwrap().contains("%dead"));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_fault_in_the_input_shows_its_line() {
    let shell = Shell::new();
    shell.write("bad.ll", "define i32 @f() {\n  ret i32 %missing\n}\n");
    shell.run("opt bad.ll").assert_refused("bad.ll:2:11");
    shell.pipe("define i32 @f() {\n  %x = add i32 %x, 1\n  ret i32 %x\n}", "opt").assert_refused("%x = add i32 %x, 1");
}

#[test]
fn a_faulty_command_line_is_refused_by_name() {
    let shell = Shell::new();
    for (line, expected) in [
        ("", "no command"),
        ("optimise", "unknown command 'optimise'"),
        ("opt -frobnicate", "unknown flag '-frobnicate'"),
        ("opt in.ll -passes=sroa", "does not have LLVM's pass 'sroa'"),
        ("opt in.ll -o", "'-o' needs a value"),
        ("opt missing.ll", "cannot read 'missing.ll'"),
        ("opt .", "cannot read '.'"),
        ("opt in.ll other.ll", "only one input"),
        ("opt in.ll -o no/such/folder.ll", "cannot write 'no/such/folder.ll'"),
        ("opt in.ll -mtriple=gfx942", "unrecognized architecture 'gfx942'"),
        ("opt in.ll -debug-pass=Structure", "does not work with the new PM"),
        ("opt in.ll -print-after=dse2", "unknown pass name 'dse2'"),
    ] {
        shell.run(line).assert_refused(expected);
    }
}

#[test]
fn input_past_the_limit_is_refused_before_it_is_all_read() {
    let shell = Shell::new();
    File::create(shell.0.path().join("huge.ll")).unwrap().set_len((256 << 20) + 1).unwrap();
    shell.run("opt huge.ll").assert_refused("limit of 256 MB");

    let mut child = shell.start("opt");
    let sent = io::copy(&mut io::repeat(b' ').take(1 << 30), child.stdin.as_mut().unwrap());
    assert_eq!(sent.unwrap_err().kind(), io::ErrorKind::BrokenPipe);
    finish(child).assert_refused("limit of 256 MB");
}

#[test]
fn a_reader_that_leaves_early_is_no_fault() {
    let shell = Shell::new();
    let mut child = shell.start("opt");
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(DEAD_ADD.as_bytes()).unwrap();
    finish(child).success();
}

#[test]
fn logs_and_warnings_go_to_standard_error() {
    let shell = Shell::new();
    let ended = shell.run("opt in.ll -passes=dce -debug-pass-manager -disable-output -mtriple=amdgcn -mcpu=gfx9");
    assert_eq!((ended.status, ended.out.as_str()), (Some(0), ""));
    assert!(ended.errors.contains("Running pass: DCEPass on f (2 instructions)"));
    assert!(ended.errors.contains("'gfx9' is not a recognized processor"));
    assert!(shell.run("opt in.ll -mtriple=riscv64").errors.contains("does not have LLVM's data layout for 'riscv64'"));
    let ignored = shell.run("opt in.ll --pass-manager=legacy -dce -print-changed");
    assert!(ignored.errors.contains("-print-changed does nothing under the legacy pass manager"));
}

#[test]
fn the_pipeline_is_printed_to_standard_output_alone() {
    let shell = Shell::new();
    assert_eq!(
        shell.run("opt in.ll -passes=dce -print-pipeline-passes -o in.ll").success(),
        "function(dce),verify,print\n"
    );
    assert_eq!(shell.read("in.ll").as_deref(), Some(DEAD_ADD));
}

#[test]
fn help_and_version_need_no_input() {
    let shell = Shell::new();
    assert!(shell.run("--help").success().contains("Usage: wavepass COMMAND"));
    let help = shell.run("opt -help").success();
    assert!(help.contains("-mcpu=") && help.contains("\n  amdgpu-lower-module-lds "));
    for line in ["--version", "opt --version"] {
        assert!(shell.run(line).success().contains(env!("CARGO_PKG_VERSION")));
    }
}
