//! Flags such as `nuw` and `fast`, and their keywords.

bitflags::bitflags! {
    /// The flags that promise something about an operation's operands or result.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        const REASSOC = 1;
        const NNAN = 1 << 1;
        const NINF = 1 << 2;
        const NSZ = 1 << 3;
        const ARCP = 1 << 4;
        const CONTRACT = 1 << 5;
        const AFN = 1 << 6;
        const FAST = (1 << 7) - 1;
        const NUSW = 1 << 7;
        /// Includes `NUSW`, so test for it with `contains`.
        const INBOUNDS = 1 << 8 | 1 << 7;
        const NUW = 1 << 9;
        const NSW = 1 << 10;
        const EXACT = 1 << 11;
        const DISJOINT = 1 << 12;
        const NNEG = 1 << 13;
        const SAMESIGN = 1 << 14;
    }
}

macro_rules! flag_keywords {
    ($($flag:ident $keyword:literal),* $(,)?) => {
        impl Flags {
            /// In the order of printing. A flag that includes others comes before them.
            pub const KEYWORDS: &[(Self, &str)] = &[$((Self::$flag, $keyword)),*];

            pub fn from_keyword(word: &[u8]) -> Option<Self> {
                $(if word == $keyword.as_bytes() { return Some(Self::$flag); })*
                None
            }
        }
    };
}

flag_keywords! {
    FAST "fast", REASSOC "reassoc", NNAN "nnan", NINF "ninf", NSZ "nsz", ARCP "arcp", CONTRACT "contract", AFN "afn",
    INBOUNDS "inbounds", NUSW "nusw", NUW "nuw", NSW "nsw", EXACT "exact", DISJOINT "disjoint", NNEG "nneg",
    SAMESIGN "samesign",
}
