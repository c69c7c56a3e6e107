//! Calling conventions.

/// LLVM's number for a calling convention.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallConv(pub u16);

#[rustfmt::skip]
const KEYWORDS: &[(u16, &str)] = &[
    (91, "amdgpu_kernel"), (0, "ccc"), (8, "fastcc"), (9, "coldcc"), (87, "amdgpu_vs"), (88, "amdgpu_gs"),
    (89, "amdgpu_ps"), (90, "amdgpu_cs"), (93, "amdgpu_hs"), (95, "amdgpu_ls"), (96, "amdgpu_es"),
    (100, "amdgpu_gfx"), (104, "amdgpu_cs_chain"), (105, "amdgpu_cs_chain_preserve"), (124, "amdgpu_gfx_whole_wave"),
    (10, "ghccc"), (13, "anyregcc"), (14, "preserve_mostcc"), (15, "preserve_allcc"), (16, "swiftcc"),
    (17, "cxx_fast_tlscc"), (18, "tailcc"), (19, "cfguard_checkcc"), (20, "swifttailcc"), (21, "preserve_nonecc"),
    (64, "x86_stdcallcc"), (65, "x86_fastcallcc"), (66, "arm_apcscc"), (67, "arm_aapcscc"), (68, "arm_aapcs_vfpcc"),
    (69, "msp430_intrcc"), (70, "x86_thiscallcc"), (71, "ptx_kernel"), (72, "ptx_device"), (75, "spir_func"),
    (76, "spir_kernel"), (77, "intel_ocl_bicc"), (78, "x86_64_sysvcc"), (79, "win64cc"), (80, "x86_vectorcallcc"),
    (81, "hhvmcc"), (82, "hhvm_ccc"), (83, "x86_intrcc"), (84, "avr_intrcc"), (85, "avr_signalcc"),
    (92, "x86_regcallcc"), (97, "aarch64_vector_pcs"), (98, "aarch64_sve_vector_pcs"),
    (102, "aarch64_sme_preservemost_from_x0"), (103, "aarch64_sme_preservemost_from_x2"), (106, "m68k_rtdcc"),
    (107, "graalcc"), (110, "riscv_vector_cc"), (111, "aarch64_sme_preservemost_from_x1"),
    (125, "cheriot_compartmentcallcc"), (126, "cheriot_compartmentcalleecc"), (127, "cheriot_librarycallcc"),
];

/// `riscv_vls_cc(32)` is 112, and each doubling up to 65536 adds one.
const RISCV_VLS: std::ops::RangeInclusive<u16> = 112..=123;

impl CallConv {
    pub const C: Self = Self(0);
    pub const FAST: Self = Self(8);
    pub const COLD: Self = Self(9);
    pub const SPIR_KERNEL: Self = Self(76);
    pub const AMDGPU_VS: Self = Self(87);
    pub const AMDGPU_GS: Self = Self(88);
    pub const AMDGPU_PS: Self = Self(89);
    pub const AMDGPU_CS: Self = Self(90);
    pub const AMDGPU_KERNEL: Self = Self(91);
    pub const AMDGPU_HS: Self = Self(93);
    pub const AMDGPU_LS: Self = Self(95);
    pub const AMDGPU_ES: Self = Self(96);
    pub const AMDGPU_GFX: Self = Self(100);
    pub const AMDGPU_CS_CHAIN: Self = Self(104);
    pub const AMDGPU_CS_CHAIN_PRESERVE: Self = Self(105);
    pub const AMDGPU_GFX_WHOLE_WAVE: Self = Self(124);
    pub const MAX: Self = Self(1023);

    pub fn keyword(self) -> Option<&'static str> {
        KEYWORDS.iter().find(|(number, _)| *number == self.0).map(|&(_, keyword)| keyword)
    }

    pub fn from_keyword(word: &[u8]) -> Option<Self> {
        KEYWORDS.iter().find(|(_, keyword)| keyword.as_bytes() == word).map(|&(number, _)| Self(number))
    }

    pub fn riscv_vls(vector_bits: u32) -> Option<Self> {
        RISCV_VLS.map(Self).find(|convention| convention.riscv_vls_bits() == Some(vector_bits))
    }

    pub fn riscv_vls_bits(self) -> Option<u32> {
        RISCV_VLS.contains(&self.0).then(|| 32 << (self.0 - RISCV_VLS.start()))
    }

    /// A compute kernel, which the runtime launches with a kernarg segment.
    pub fn is_kernel(self) -> bool {
        matches!(self, Self::AMDGPU_KERNEL | Self::SPIR_KERNEL)
    }

    /// A kernel or a graphics shader: something that hardware starts and nothing calls.
    pub fn is_entry_point(self) -> bool {
        self.is_kernel()
            || matches!(self, Self::AMDGPU_VS | Self::AMDGPU_GS | Self::AMDGPU_PS | Self::AMDGPU_CS)
            || matches!(self, Self::AMDGPU_HS | Self::AMDGPU_LS | Self::AMDGPU_ES)
    }

    pub fn is_chain(self) -> bool {
        matches!(self, Self::AMDGPU_CS_CHAIN | Self::AMDGPU_CS_CHAIN_PRESERVE)
    }
}
