//! Target triples: their parts, their normal form and their data layouts.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arch {
    Amdgcn,
    R600,
    X86,
    X86_64,
    Aarch64,
    /// One that LLVM knows, and for which we have no data layout.
    Other,
    Unknown,
}

/// The systems that change AMDGPU's ABI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Os {
    AmdHsa,
    AmdPal,
    Mesa3d,
    Other,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Triple {
    text: String,
}

/// `arch-vendor-os-environment`
const PARTS: usize = 4;
const OS: usize = 2;
const ENVIRONMENT: usize = 3;

const OTHER_ARCHES: &str = "arm thumb xscale aarch64_ arc avr bpf csky dxil hexagon loongarch m68k mips msp430 ppc \
    powerpc riscv sparc s390x systemz tce xcore xtensa nvptx amdil hsail spir kalimba shave lanai wasm renderscript";
const VENDORS: &str = "apple pc scei sie fsl ibm img mti nvidia csr amd mesa suse oe intel meta";
const SYSTEMS: &str = "amdhsa amdpal mesa3d linux darwin dragonfly freebsd fuchsia ios kfreebsd lv2 macos managarm \
    netbsd openbsd solaris uefi win32 windows cygwin mingw zos haiku rtems aix cuda nvcl ps4 ps5 elfiamcu tvos \
    watchos bridgeos driverkit xros visionos hermit hurd wasi emscripten shadermodel liteos serenity vulkan";
const ENVIRONMENTS: &str = "gnu eabi code16 android musl llvm msvc itanium cygnus coreclr simulator macabi pixel \
    vertex geometry hull domain compute library mesh opencl ohos mlibc pauthtest elf coff macho";
const APPLE_SYSTEMS: &str = "darwin macos ios tvos watchos bridgeos driverkit xros visionos";

const AMDGCN_LAYOUT: &str = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-\
    p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-\
    v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9";
const R600_LAYOUT: &str = "e-m:e-p:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-\
    v1024:1024-v2048:2048-n32:64-S32-A5-G1";

/// A host's layout: what comes before and after the three pointer kinds that all of them declare.
macro_rules! host_layout {
    ($start:literal, $end:literal) => {
        concat!($start, "-p270:32:32-p271:32:32-p272:64:64-", $end)
    };
}

impl Triple {
    /// A module's own triple, which keeps its spelling, and whose parts count only where they stand.
    ///
    /// Newer releases spell `amdgcn` as `amdgpu`, with an optional version. That becomes `amdgcn`.
    pub fn new(text: &str) -> Self {
        let (arch, rest) = text.split_at(text.find('-').unwrap_or(text.len()));
        Self { text: if is_newer_arch(arch) { format!("amdgcn{rest}") } else { text.to_owned() } }
    }

    /// The triple that `-mtriple` gives: each part that LLVM knows moves to its place, and gaps read `unknown`.
    pub fn normalized(text: &str) -> Self {
        if text.is_empty() {
            return Self::default();
        }
        let mut parts: Vec<&str> = text.split('-').collect();
        sort_parts(&mut parts);
        respell_windows(&mut parts);
        let parts: Vec<&str> = parts.into_iter().map(|part| if part.is_empty() { "unknown" } else { part }).collect();
        Self::new(&parts.join("-"))
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The first part, as it is spelled.
    pub fn arch_name(&self) -> &str {
        self.part(0)
    }

    pub fn arch(&self) -> Arch {
        arch_named(self.arch_name())
    }

    pub fn is_amdgpu(&self) -> bool {
        matches!(self.arch(), Arch::Amdgcn | Arch::R600)
    }

    pub fn os(&self) -> Os {
        let known = [("amdhsa", Os::AmdHsa), ("amdpal", Os::AmdPal), ("mesa3d", Os::Mesa3d)];
        known.into_iter().find(|(name, _)| self.part(OS).starts_with(name)).map_or(Os::Other, |(_, os)| os)
    }

    fn environment(&self) -> &str {
        self.part(ENVIRONMENT)
    }

    /// The data layout of a module that names none. Empty for a target whose layout we lack.
    pub fn default_layout(&self) -> &'static str {
        let apple = starts_with_any(self.part(OS), APPLE_SYSTEMS);
        let windows = starts_with_any(self.part(OS), "windows win32 uefi") && !self.text.ends_with("elf");
        match self.arch() {
            Arch::Amdgcn => AMDGCN_LAYOUT,
            Arch::R600 => R600_LAYOUT,
            Arch::X86_64 if apple => host_layout!("e-m:o", "i64:64-i128:128-f80:128-n8:16:32:64-S128"),
            Arch::X86_64 if windows => host_layout!("e-m:w", "i64:64-i128:128-f80:128-n8:16:32:64-S128"),
            Arch::X86_64 if self.environment().ends_with("x32") => {
                host_layout!("e-m:e-p:32:32", "i64:64-i128:128-f80:128-n8:16:32:64-S128")
            }
            Arch::X86_64 => host_layout!("e-m:e", "i64:64-i128:128-f80:128-n8:16:32:64-S128"),
            Arch::X86 if apple => host_layout!("e-m:o-p:32:32", "i128:128-f64:32:64-f80:128-n8:16:32-S128"),
            Arch::X86 if windows && starts_with_any(self.environment(), "gnu cygnus itanium") => {
                host_layout!("e-m:x-p:32:32", "i64:64-i128:128-f80:32-n8:16:32-a:0:32-S32")
            }
            Arch::X86 if windows => host_layout!("e-m:x-p:32:32", "i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"),
            Arch::X86 => host_layout!("e-m:e-p:32:32", "i128:128-f64:32:64-f80:32-n8:16:32-S128"),
            Arch::Aarch64 if apple => host_layout!("e-m:o", "i64:64-i128:128-n32:64-S128-Fn32"),
            Arch::Aarch64 if windows => host_layout!("e-m:w", "p:64:64-i32:32-i64:64-i128:128-n32:64-S128-Fn32"),
            Arch::Aarch64 => host_layout!("e-m:e", "i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"),
            Arch::Other | Arch::Unknown => "",
        }
    }

    fn part(&self, index: usize) -> &str {
        self.text.split('-').nth(index).unwrap_or_default()
    }
}

fn is_newer_arch(name: &str) -> bool {
    name.strip_prefix("amdgpu")
        .is_some_and(|version| version.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'.'))
}

fn arch_named(name: &str) -> Arch {
    match name {
        "amdgcn" => Arch::Amdgcn,
        "r600" => Arch::R600,
        "i386" | "i486" | "i586" | "i686" | "i786" | "i886" | "i986" => Arch::X86,
        "x86_64" | "x86_64h" | "amd64" => Arch::X86_64,
        "aarch64" | "arm64" | "arm64e" | "arm64ec" => Arch::Aarch64,
        _ if name == "ve" || starts_with_any(name, OTHER_ARCHES) => Arch::Other,
        _ => Arch::Unknown,
    }
}

fn starts_with_any(part: &str, prefixes: &str) -> bool {
    prefixes.split(' ').any(|prefix| part.starts_with(prefix))
}

fn belongs_at(position: usize, part: &str) -> bool {
    match position {
        0 => arch_named(part) != Arch::Unknown || is_newer_arch(part),
        1 => VENDORS.split(' ').any(|vendor| vendor == part),
        OS => starts_with_any(part, SYSTEMS),
        _ => starts_with_any(part, ENVIRONMENTS),
    }
}

/// Moves each known part to its position. Parts that it displaces slide right, into the next gap.
fn sort_parts(parts: &mut Vec<&str>) {
    let mut settled: [bool; PARTS] =
        std::array::from_fn(|position| parts.get(position).is_some_and(|part| belongs_at(position, part)));
    for position in 0..PARTS {
        let before = settled;
        let is_loose = move |index: &usize| before.get(*index) != Some(&true);
        let found = (0..parts.len()).filter(is_loose).find(|&index| belongs_at(position, parts[index]));
        let Some(found) = found.filter(|_| !settled[position]) else { continue };
        if found > position {
            let part = std::mem::take(&mut parts[found]);
            slide_in(parts, part, (position..).filter(is_loose));
        }
        for gap in (found..position).filter(is_loose) {
            slide_in(parts, "", (gap..).filter(is_loose));
        }
        settled[position] = true;
    }
}

fn slide_in<'a>(parts: &mut Vec<&'a str>, mut part: &'a str, slots: impl Iterator<Item = usize>) {
    for slot in slots {
        parts.resize(parts.len().max(slot + 1), "");
        part = std::mem::replace(&mut parts[slot], part);
        if part.is_empty() {
            break;
        }
    }
}

/// Windows has one name, and always an environment.
fn respell_windows(parts: &mut Vec<&str>) {
    let environment = match parts.get(OS) {
        Some(os) if os.starts_with("mingw") => "gnu",
        Some(os) if os.starts_with("cygwin") => "cygnus",
        Some(os) if starts_with_any(os, "windows win32") => {
            parts.get(ENVIRONMENT).copied().filter(|part| belongs_at(ENVIRONMENT, part)).unwrap_or("msvc")
        }
        _ => return,
    };
    parts.splice(OS.., ["windows", environment]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normal_forms_are_those_of_opt() {
        for (given, printed) in [
            ("amdgcn", "amdgcn"),
            ("amdgcn--", "amdgcn-unknown-unknown"),
            ("amdgcn-amdhsa", "amdgcn-unknown-amdhsa"),
            ("amdhsa-amdgcn", "amdgcn-unknown-amdhsa"),
            ("amdgcn-amdhsa-amd", "amdgcn-amd-amdhsa"),
            ("amdgcn-amdhsa-foo", "amdgcn-unknown-amdhsa-foo"),
            ("amdgcn-opencl", "amdgcn-unknown-unknown-opencl"),
            ("amdgcn---amdgiz", "amdgcn-unknown-unknown-amdgiz"),
            ("amdgcn-amd-amdhsa--gfx900", "amdgcn-amd-amdhsa-unknown-gfx900"),
            ("x86_64-linux-gnu", "x86_64-unknown-linux-gnu"),
            ("x86_64-windows", "x86_64-unknown-windows-msvc"),
            ("x86_64-w64-mingw32", "x86_64-w64-windows-gnu"),
        ] {
            assert_eq!(Triple::normalized(given).as_str(), printed);
        }
    }

    #[test]
    fn a_modules_own_triple_is_read_by_position() {
        assert_eq!(Triple::new("amdgcn--amdhsa").os(), Os::AmdHsa);
        assert_eq!(Triple::new("amdgcn-amdhsa").os(), Os::Other);
    }

    #[test]
    fn the_newer_spelling_becomes_amdgcn() {
        for arch in ["amdgpu", "amdgpu9.42", "amdgpu9.0a", "amdgpu11"] {
            let triple = Triple::normalized(&format!("{arch}-amd-amdhsa"));
            assert_eq!(triple.as_str(), "amdgcn-amd-amdhsa");
        }
    }
}
