//! The names of overloaded intrinsics, which spell out their overload types.

use super::Intrinsic;
use crate::ir::{FloatKind, Module, Type, TypeKind};

impl Module {
    /// The name that a declaration of `intrinsic` with these overload types must have.
    ///
    /// An unnamed struct has no spelling, so names that hold one are told apart by a final number:
    /// the first that is free, or that already belongs to a function of type `signature`.
    pub fn intrinsic_name(&self, intrinsic: Intrinsic, overloads: &[Type], signature: Type) -> Vec<u8> {
        let mut mangler = Mangler { module: self, name: intrinsic.name().into(), met_unnamed: false };
        for &ty in overloads {
            mangler.push(".");
            mangler.spell(ty);
        }
        if !mangler.met_unnamed {
            return mangler.name;
        }
        let mut numbered = (0_u32..).map(|number| [&mangler.name, format!(".{number}").as_bytes()].concat());
        let usable = |name: &Vec<u8>| self.global_named(name).is_none_or(|taken| self[taken].value_type == signature);
        numbered.find(usable).unwrap_or_default()
    }
}

struct Mangler<'m> {
    module: &'m Module,
    name: Vec<u8>,
    met_unnamed: bool,
}

impl Mangler<'_> {
    fn push(&mut self, text: impl AsRef<[u8]>) {
        self.name.extend_from_slice(text.as_ref());
    }

    fn push_number(&mut self, prefix: &str, number: impl itoa::Integer) {
        self.push(prefix);
        self.push(itoa::Buffer::new().format(number));
    }

    fn spell_parts(&mut self, ty: Type) {
        self.module.types.parts(ty).for_each(|part| self.spell(part));
    }

    fn spell(&mut self, ty: Type) {
        match &self.module[ty] {
            TypeKind::Void => self.push("isVoid"),
            TypeKind::Label => self.push("label"),
            TypeKind::Metadata => self.push("Metadata"),
            TypeKind::Token => self.push("token"),
            TypeKind::X86Amx => self.push("x86amx"),
            TypeKind::Float(FloatKind::BFloat) => self.push("bf16"),
            TypeKind::Float(FloatKind::PpcFp128) => self.push("ppcf128"),
            TypeKind::Float(kind) => self.push_number("f", kind.bits()),
            TypeKind::Int(bits) => self.push_number("i", *bits),
            TypeKind::Ptr(space) => self.push_number("p", *space),
            TypeKind::Array { len, .. } => {
                self.push_number("a", *len);
                self.spell_parts(ty);
            }
            TypeKind::Vector { len, scalable, .. } => {
                self.push_number(if *scalable { "nxv" } else { "v" }, *len);
                self.spell_parts(ty);
            }
            TypeKind::Struct(body) if body.identified => {
                self.met_unnamed |= body.name.is_none();
                self.push([b"s_", &self.module[body.name.unwrap_or_default()], b"s"].concat());
            }
            TypeKind::Struct(_) => {
                self.push("sl_");
                self.spell_parts(ty);
                self.push("s");
            }
            TypeKind::Function(signature) => {
                self.push("f_");
                self.spell_parts(ty);
                self.push(if signature.variadic { "varargf" } else { "f" });
            }
            TypeKind::Target { name, types, numbers } => {
                self.push([b"t", &**name].concat());
                for &part in types {
                    self.push("_");
                    self.spell(part);
                }
                numbers.iter().for_each(|&number| self.push_number("_", number));
                self.push("t");
            }
        }
    }
}
