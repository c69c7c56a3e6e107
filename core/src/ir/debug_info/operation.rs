//! `DIExpression` operations that the reader and the passes have to know.

pub const DEREF: u64 = 0x06;
pub const CONSTU: u64 = 0x10;
pub const CONSTS: u64 = 0x11;
pub const SWAP: u64 = 0x16;
pub const PLUS_UCONST: u64 = 0x23;
pub const STACK_VALUE: u64 = 0x9F;
pub const FRAGMENT: u64 = 0x1000;
pub const CONVERT: u64 = 0x1001;
pub const ENTRY_VALUE: u64 = 0x1003;
pub const ARG: u64 = 0x1005;

/// Splits an expression into operations, each with its arguments. The last may be cut short.
pub fn split(mut elements: &[u64]) -> impl Iterator<Item = &[u64]> {
    std::iter::from_fn(move || {
        let (operation, rest) = elements.split_at(length(*elements.first()?).min(elements.len()));
        elements = rest;
        Some(operation)
    })
}

fn length(operation: u64) -> usize {
    match operation {
        FRAGMENT | CONVERT | 0x92 | 0x1006 | 0x1007 => 3,
        CONSTU | CONSTS | PLUS_UCONST | ENTRY_VALUE | ARG | 0x70..=0x90 | 0x94 | 0x1002 => 2,
        _ => 1,
    }
}

/// Whether LLVM accepts an expression. It prints one that it does not as plain numbers.
pub fn is_valid(elements: &[u64]) -> bool {
    let mut offset = 0;
    for operation in split(elements) {
        let start = offset;
        offset += operation.len();
        let rest = &elements[offset..];
        let allowed = match operation[0] {
            code if operation.len() < length(code) => false,
            // A register settles it.
            0x50..=0x8F => return true,
            FRAGMENT => rest.is_empty(),
            STACK_VALUE => rest.first().is_none_or(|&next| next == FRAGMENT),
            SWAP => elements.len() > 1,
            ENTRY_VALUE => operation[1] == 1 && matches!(elements[..start], [] | [ARG, 0]),
            // Stack, arithmetic, comparison and location operations, then LLVM's own.
            DEREF | CONSTU | CONSTS | 0x12 | 0x14 | 0x17..=0x27 | 0x29..=0x2E | 0x30 => true,
            0x90 | 0x92 | 0x94 | 0x97 | 0x1001..=0x1007 => true,
            _ => false,
        };
        if !allowed {
            return false;
        }
    }
    true
}
