//! Holds the lessons against LLVM itself: `cargo test -p wavepass-teaching -- --ignored`.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use wavepass_core::link::Setup;
use wavepass_core::report::OptLevel;
use wavepass_teaching::Scene;

use crate::claims::facts;

/// What HIP's headers would define.
const HIP_KEYWORDS: &str = "#define __global__ extern \"C\" __attribute__((global))\n\
    #define __device__ __attribute__((device))\n#define __shared__ __attribute__((shared))\n";

fn scenes() -> impl Iterator<Item = (String, Scene)> {
    crate::steps().flat_map(|(name, step)| [(name.clone(), step.start), (name + ", result", step.result)])
}

/// Its standard output, or `None` if it refused the input.
fn run(program: &str, flags: &[String], more: &str, input: &str) -> Option<String> {
    let mut command = Command::new(program);
    command.args(flags).args(more.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{program}: {error}"));
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
}

fn of_each(list: &Value, figure: impl Fn(&Value) -> Value) -> Vec<Value> {
    list.as_array().into_iter().flatten().map(figure).collect()
}

#[test]
#[ignore = "needs opt-22"]
fn the_output_is_opts() {
    for (name, Scene { link, .. }) in
        scenes().filter(|(_, scene)| !scene.link.setup.settings.passes.contains("wavepass"))
    {
        let theirs = run("opt-22", &link.setup.settings.to_flags(), "-S", &link.setup.source);
        assert_eq!(facts(&link.setup)["output"].as_str(), theirs.as_deref(), "{name}");
    }
}

#[test]
#[ignore = "needs llc-22"]
fn the_sizes_and_the_occupancy_are_llcs() {
    for (name, Scene { link, .. }) in scenes() {
        let ours = facts(&link.setup);
        let mut flags = link.setup.settings.to_flags();
        flags.retain(|flag| {
            flag.starts_with("-mcpu") || flag.contains("lds") && flag.starts_with("-amdgpu") && flag.contains('=')
        });
        let Some(assembly) = run("llc-22", &flags, "-O2", &link.setup.source) else {
            assert!(ours["findings"].to_string().to_lowercase().contains("\"error\""), "{name}: only llc refuses it");
            continue;
        };
        for (label, pointer) in [
            (".amdhsa_group_segment_fixed_size ", "/lds_size"),
            (".amdhsa_kernarg_size ", "/kernarg_size"),
            ("; Occupancy: ", "/frame/occupancy/waves"),
        ] {
            // Registers, which we do not model, may lower it elsewhere.
            if pointer.ends_with("waves") && !name.starts_with("occupancy") {
                continue;
            }
            let figures = assembly.lines().filter_map(|line| line.trim().strip_prefix(label));
            let theirs: Vec<Value> = figures.map(|figure| figure.parse().unwrap()).collect();
            assert_eq!(of_each(&ours["kernels"], |kernel| json!(kernel.pointer(pointer))), theirs, "{name}: {label}");
        }
    }
}

#[test]
#[ignore = "needs clang-22"]
fn the_hip_source_has_the_same_frames_arguments_and_atomics() {
    let essence = |setup: &Setup| {
        let facts = facts(setup);
        let mut kernels = of_each(&facts["kernels"], |kernel| {
            let mut args = of_each(&kernel["args"], |arg| json!([arg["hidden"], arg["offset"], arg["size"]]));
            args.retain(|arg| arg[0] == false);
            let frame = &kernel["frame"];
            json!([kernel["name"], kernel["lds_size"], frame["dynamic_base"], frame["occupancy"]["waves"], args])
        });
        kernels.sort_by_key(Value::to_string);
        let atomics = &facts["atomics"];
        let scope = |atomic: &Value| &atomics["scopes"][atomic["scope"].as_u64().unwrap() as usize]["name"];
        (kernels, of_each(&atomics["instructions"], |each| json!([each["operation"], each["ordering"], scope(each)])))
    };
    for (name, Scene { link, hip, .. }) in scenes() {
        let Some(hip) = hip else { continue };
        let target = format!("--offload-arch={}", link.setup.settings.cpu.as_deref().unwrap());
        let flags = "-x hip --cuda-device-only -nogpuinc -nogpulib -O0 -S -emit-llvm -o - -";
        let source = run("clang-22", &[target], flags, &format!("{HIP_KEYWORDS}{hip}")).expect(&name);
        assert_eq!(
            essence(&Setup { source, level: OptLevel::O0, ..link.setup.clone() }),
            essence(&link.setup),
            "{name}"
        );
    }
}
