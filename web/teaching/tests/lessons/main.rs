//! Runs every step of every lesson through the core, and checks what its text states.

mod claims;
mod real_tools;

use wavepass_core::link::Link;
use wavepass_teaching::{LESSONS, LessonFile, Progress, Step};

/// Each with its lesson's name and its own title.
fn steps() -> impl Iterator<Item = (String, Step)> {
    let steps = |file: &'static LessonFile| {
        file.read().unwrap().steps.into_iter().map(|step| (format!("{}, '{}'", file.name, step.title), step))
    };
    LESSONS.iter().flat_map(steps)
}

#[test]
fn every_claim_holds_and_every_number_is_a_claim() {
    let faults: Vec<_> = steps()
        .flat_map(|(name, step)| claims::faults(&step).into_iter().map(move |fault| format!("{name}: {fault}")))
        .collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_step_points_invites_an_edit_and_fits_in_a_link() {
    assert!(LESSONS.len() >= 10);
    for (name, step) in steps() {
        assert!(!step.invitation.is_empty(), "{name}");
        for (scene, progress) in [(&step.start, Progress::AtStart), (&step.result, Progress::Done)] {
            assert!(!scene.text.is_empty() && !scene.points.is_empty(), "{name}");
            assert_eq!(step.progress(&scene.link.setup), progress, "{name}");
            let fragment = scene.link.fragment().unwrap();
            assert_eq!(Link::from_url(&format!("#{fragment}")).unwrap(), scene.link, "{name}");
        }
    }
}

/// A lesson whose step says `text`, about a kernel with 256 bytes of LDS.
fn lesson_saying(text: &str) -> LessonFile {
    let text = format!(
        "# T\n```llvm\n@v = addrspace(3) global [64 x i32] poison\n\
         define amdgpu_kernel void @k() {{\nstore i8 0, ptr addrspace(3) @v\nret void\n}}\n```\n\
         ## S\n{text}\n\n### Try\nflags: -mcpu=gfx942\n### Result\n"
    );
    LessonFile { name: "t", text: text.leak() }
}

#[test]
fn a_wrong_or_unchecked_number_is_a_fault() {
    let faults = |text| claims::faults(&lesson_saying(text).read().unwrap().steps[0]).join("\n");
    assert_eq!(faults("`[64 x i32]` takes **{256 = kernels/k/lds_size}** in {one = kernels/length} kernel."), "");
    for (text, fault) in [
        ("It takes 256 bytes.", "not checked"),
        ("It takes *Four* bytes.", "not checked"),
        ("It takes {255 = kernels/k/lds_size} bytes.", "found 256"),
        ("It takes {256 = 256} bytes.", "finds nothing"),
        ("It takes {256 = kernels/j/lds_size} bytes.", "finds nothing at 'j'"),
        ("It is `4 x i32`.", "is not in the input"),
        ("check: output lacks amdgpu-lds-size", "is false"),
        ("point: input @w", "is false"),
    ] {
        assert!(faults(text).contains(fault), "{text}: {}", faults(text));
    }
}

#[test]
fn a_malformed_lesson_is_refused_with_its_line() {
    for (text, error) in [
        ("flags: -mcpus=gfx942", "line 10: unknown flag '-mcpus'"),
        ("point: there", "line 10: a point is"),
        ("It is `open.", "line 10: a '`' is not closed"),
        ("```diff\n-absent\n```", "line 12: a hunk's old lines must stand in one place, and stand in 0"),
        ("### Result", "line 10: expected a heading that starts with '### Try'"),
    ] {
        let found = lesson_saying(text).read().unwrap_err();
        assert!(found.contains(error), "{found}");
    }
}
