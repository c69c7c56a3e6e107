//! The attributes that LLVM 22 knows by keyword, and where each may stand.

use super::handle::keywords;

keywords! {
    /// In the order in which LLVM sorts and prints them.
    AttrKind {
        AllocAlign = "allocalign", AllocatedPointer = "allocptr", AlwaysInline = "alwaysinline", Builtin = "builtin",
        Cold = "cold", Convergent = "convergent", CoroDestroyOnlyWhenComplete = "coro_only_destroy_when_complete",
        CoroElideSafe = "coro_elide_safe", DeadOnReturn = "dead_on_return", DeadOnUnwind = "dead_on_unwind",
        DisableSanitizerInstrumentation = "disable_sanitizer_instrumentation",
        FnRetThunkExtern = "fn_ret_thunk_extern", Hot = "hot", HybridPatchable = "hybrid_patchable",
        ImmArg = "immarg", InReg = "inreg", InlineHint = "inlinehint", JumpTable = "jumptable", MinSize = "minsize",
        MustProgress = "mustprogress", Naked = "naked", Nest = "nest", NoAlias = "noalias", NoBuiltin = "nobuiltin",
        NoCallback = "nocallback", NoCfCheck = "nocf_check", NoCreateUndefOrPoison = "nocreateundeforpoison",
        NoDivergenceSource = "nodivergencesource", NoDuplicate = "noduplicate", NoExt = "noext", NoFree = "nofree",
        NoImplicitFloat = "noimplicitfloat", NoInline = "noinline", NoMerge = "nomerge", NoProfile = "noprofile",
        NoRecurse = "norecurse", NoRedZone = "noredzone", NoReturn = "noreturn",
        NoSanitizeBounds = "nosanitize_bounds", NoSanitizeCoverage = "nosanitize_coverage", NoSync = "nosync",
        NoUndef = "noundef", NoUnwind = "nounwind", NonLazyBind = "nonlazybind", NonNull = "nonnull",
        NullPointerIsValid = "null_pointer_is_valid", OptForFuzzing = "optforfuzzing",
        OptimizeForDebugging = "optdebug", OptimizeForSize = "optsize", OptimizeNone = "optnone",
        PresplitCoroutine = "presplitcoroutine", ReadNone = "readnone", ReadOnly = "readonly", Returned = "returned",
        ReturnsTwice = "returns_twice", SExt = "signext", SafeStack = "safestack",
        SanitizeAddress = "sanitize_address", SanitizeAllocToken = "sanitize_alloc_token",
        SanitizeHWAddress = "sanitize_hwaddress", SanitizeMemTag = "sanitize_memtag",
        SanitizeMemory = "sanitize_memory", SanitizeNumericalStability = "sanitize_numerical_stability",
        SanitizeRealtime = "sanitize_realtime", SanitizeRealtimeBlocking = "sanitize_realtime_blocking",
        SanitizeThread = "sanitize_thread", SanitizeType = "sanitize_type", ShadowCallStack = "shadowcallstack",
        SkipProfile = "skipprofile", Speculatable = "speculatable",
        SpeculativeLoadHardening = "speculative_load_hardening", StackProtect = "ssp", StackProtectReq = "sspreq",
        StackProtectStrong = "sspstrong", StrictFP = "strictfp", SwiftAsync = "swiftasync", SwiftError = "swifterror",
        SwiftSelf = "swiftself", WillReturn = "willreturn", Writable = "writable", WriteOnly = "writeonly",
        ZExt = "zeroext", ByRef = "byref", ByVal = "byval", ElementType = "elementtype", InAlloca = "inalloca",
        Preallocated = "preallocated", StructRet = "sret", Alignment = "align", AllocKind = "allockind",
        AllocSize = "allocsize", Captures = "captures", Dereferenceable = "dereferenceable",
        DereferenceableOrNull = "dereferenceable_or_null", Memory = "memory", NoFPClass = "nofpclass",
        StackAlignment = "alignstack", UWTable = "uwtable", VScaleRange = "vscale_range", Range = "range",
        Initializes = "initializes",
    }
}

impl AttrKind {
    /// Whether it is written with a type, as in `byval(i32)`.
    pub fn takes_type(self) -> bool {
        (Self::ByRef..=Self::StructRet).contains(&self)
    }

    pub fn fits_return(self) -> bool {
        use AttrKind::*;
        matches!(
            self,
            InReg
                | NoAlias
                | NoExt
                | NoUndef
                | NonNull
                | SExt
                | ZExt
                | Alignment
                | Dereferenceable
                | DereferenceableOrNull
                | NoFPClass
                | StackAlignment
                | Range
        )
    }

    pub fn fits_param(self) -> bool {
        use AttrKind::*;
        self.fits_return()
            || matches!(
                self,
                AllocAlign
                    | AllocatedPointer
                    | DeadOnReturn
                    | DeadOnUnwind
                    | ImmArg
                    | Nest
                    | NoFree
                    | ReadNone
                    | ReadOnly
                    | Returned
                    | SwiftAsync
                    | SwiftError
                    | SwiftSelf
                    | Writable
                    | WriteOnly
                    | ByRef
                    | ByVal
                    | ElementType
                    | InAlloca
                    | Preallocated
                    | StructRet
                    | Captures
                    | Initializes
            )
    }

    pub fn fits_function(self) -> bool {
        !self.fits_param() || matches!(self, Self::NoFree | Self::Preallocated | Self::StackAlignment)
    }
}
