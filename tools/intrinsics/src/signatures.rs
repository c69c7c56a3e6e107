//! Reads each intrinsic's signature, and spells it as `core/src/ir/intrinsic/pattern.rs` expects.

use std::collections::HashMap;

use crate::{Result, array, between, matches};

/// Signature rows, in the order of LLVM's intrinsic IDs.
pub fn read(source: &str) -> Result<Vec<String>> {
    let mut code_names = HashMap::new();
    for [name, code] in matches(between(source, "GET_INTRINSIC_IITINFO", "#endif")?, r"IIT_(\w+) = (\d+)")? {
        code_names.insert(code.parse()?, name);
    }
    let long_codes = matches(array(source, "IIT_LongEncodingTable")?, r"(\d+),")?;
    let long_codes = long_codes.iter().map(|[code]| Ok(code.parse()?)).collect::<Result<Vec<u8>>>()?;
    let read_entry = |[entry]: [&str; 1]| match entry.strip_prefix("0x") {
        // A short signature is packed into the entry, lowest nibble first.
        Some(digits) => {
            let packed = u16::from_str_radix(digits, 16)?;
            spell(&[0, 4, 8, 12].map(|shift| (packed >> shift) as u8 & 15), &code_names)
        }
        None => spell(&long_codes[entry[2..].parse::<usize>()?..], &code_names),
    };
    matches(array(source, "IIT_Table")?, r"(0x[0-9a-f]+|\| \d+)")?.into_iter().map(read_entry).collect()
}

/// One word for each code, the return type's first. A word that holds other types comes before them.
fn spell(codes: &[u8], code_names: &HashMap<u8, &str>) -> Result<String> {
    let mut codes = codes.iter().copied();
    let mut next = || codes.next().unwrap_or(0);
    let (mut words, mut scalable) = (Vec::new(), false);
    loop {
        let name = *code_names.get(&next()).ok_or("unknown type code")?;
        // A reference to an overload type holds its index above three bits of kind.
        let word = match name {
            "Done" if words.is_empty() => "void".into(),
            "Done" => return Ok(words.join(" ")),
            "SCALABLE_VEC" => {
                scalable = true;
                continue;
            }
            "ARG" => match next() {
                info if info & 7 == 7 => format!("same:{}", info >> 3),
                info => ["any", "anyint", "anyfloat", "anyvector", "anyptr"][usize::from(info & 7)].into(),
            },
            "EXTEND_ARG" => format!("wider:{}", next() >> 3),
            "TRUNC_ARG" => format!("narrower:{}", next() >> 3),
            "SAME_VEC_WIDTH_ARG" => format!("lanes:{}", next() >> 3),
            "VEC_ELEMENT" => format!("element:{}", next() >> 3),
            "SUBDIVIDE2_ARG" => format!("split:{}:2", next() >> 3),
            "SUBDIVIDE4_ARG" => format!("split:{}:4", next() >> 3),
            "VEC_OF_BITCASTS_TO_INT" => format!("ints:{}", next() >> 3),
            "ONE_NTH_ELTS_VEC_ARG" => format!("part:{}:{}", next(), next()),
            "VEC_OF_ANYPTRS_TO_ELT" => format!("pointers:{}", [next(), next()][1]),
            "STRUCT" => format!("struct:{}", next() + 2),
            "EMPTYSTRUCT" => "struct:0".into(),
            "ANYPTR" => format!("p:{}", next()),
            "PTR" => "p:0".into(),
            "EXTERNREF" => "p:10".into(),
            "FUNCREF" => "p:20".into(),
            "MMX" => "v:1 i:64".into(),
            "VARARG" => "...".into(),
            "F16" => "half".into(),
            "BF16" => "bfloat".into(),
            "F32" => "float".into(),
            "F64" => "double".into(),
            "F128" => "fp128".into(),
            "PPCF128" => "ppc_fp128".into(),
            "TOKEN" | "METADATA" | "AMX" | "AARCH64_SVCOUNT" => name.to_lowercase(),
            _ => match (&name[..1], name[1..].parse::<u32>()) {
                ("I", Ok(bits)) => format!("i:{bits}"),
                ("V", Ok(len)) if std::mem::take(&mut scalable) => format!("nxv:{len}"),
                ("V", Ok(len)) => format!("v:{len}"),
                _ => return Err(format!("unknown type code IIT_{name}").into()),
            },
        };
        words.push(word);
    }
}
