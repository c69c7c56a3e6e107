//! Types, and the definitions of identified structs.

use super::type_order::identified_structs;
use super::*;

fn number_unnamed(module: &Module, structs: &[Type]) -> FxHashMap<Type, usize> {
    let is_unnamed = |&ty: &Type| module.types.as_struct(ty).is_some_and(|body| body.name.is_none());
    structs.iter().copied().filter(is_unnamed).zip(0..).collect()
}

impl Printer<'_> {
    #[inline(never)]
    pub(super) fn ty(&mut self, ty: Type) {
        self.inlined_ty(ty);
    }

    #[inline(always)]
    pub(super) fn inlined_ty(&mut self, ty: Type) {
        self.repeat_or(|printer| &mut printer.spelled_types, ty, |printer| printer.spell_type(ty));
    }

    fn spell_type(&mut self, ty: Type) {
        let module = self.module;
        match module[ty] {
            TypeKind::Void => self.put("void"),
            TypeKind::Label => self.put("label"),
            TypeKind::Metadata => self.put("metadata"),
            TypeKind::Token => self.put("token"),
            TypeKind::X86Amx => self.put("x86_amx"),
            TypeKind::Float(kind) => self.put(kind.keyword()),
            TypeKind::Int(bits) => self.format(format_args!("i{bits}")),
            TypeKind::Ptr(0) => self.put("ptr"),
            TypeKind::Ptr(space) => self.format(format_args!("ptr addrspace({space})")),
            TypeKind::Array { element, len } => {
                self.format(format_args!("[{len} x "));
                self.ty(element);
                self.put("]");
            }
            TypeKind::Vector { element, len, scalable } => {
                self.format(format_args!("<{}{len} x ", if scalable { "vscale x " } else { "" }));
                self.ty(element);
                self.put(">");
            }
            TypeKind::Struct(ref body) if !body.identified => self.struct_body(body),
            TypeKind::Struct(StructType { name: Some(name), .. }) => {
                self.put("%");
                self.name(name);
            }
            TypeKind::Struct(_) => {
                let numbers =
                    self.struct_numbers.get_or_insert_with(|| number_unnamed(module, &identified_structs(module)));
                let next = numbers.len();
                let number = *numbers.entry(ty).or_insert(next);
                self.format(format_args!("%{number}"));
            }
            TypeKind::Function(ref signature) => {
                self.ty(signature.ret);
                self.put(" (");
                self.separated(", ", &signature.params, |printer, &param| printer.ty(param));
                self.close_params(signature);
            }
            TypeKind::Target { ref name, ref types, ref numbers } => {
                self.put("target(");
                self.quoted(name);
                for &ty in types {
                    self.put(", ");
                    self.ty(ty);
                }
                numbers.iter().for_each(|number| self.format(format_args!(", {number}")));
                self.put(")");
            }
        }
    }

    pub(super) fn close_params(&mut self, signature: &Signature) {
        self.put_if(signature.variadic, if signature.params.is_empty() { "..." } else { ", ..." });
        self.put(")");
    }

    fn struct_body(&mut self, body: &StructType) {
        if body.opaque {
            return self.put("opaque");
        }
        self.in_struct_braces(body, &body.fields, |printer, &field| printer.ty(field));
    }

    /// The braces that a struct type and its constants share.
    pub(super) fn in_struct_braces<T>(&mut self, body: &StructType, items: &[T], print: impl FnMut(&mut Self, &T)) {
        self.put(if body.packed { "<{" } else { "{" });
        self.put_if(!items.is_empty(), " ");
        self.separated(", ", items, print);
        self.put_if(!items.is_empty(), " ");
        self.put(if body.packed { "}>" } else { "}" });
    }

    /// The numbered structs, then the named ones.
    pub(super) fn struct_definitions(&mut self) {
        let module = self.module;
        let mut structs = identified_structs(module);
        self.struct_numbers = Some(number_unnamed(module, &structs));
        crate::sort::by_key(&mut structs, |&ty| module.types.as_struct(ty).is_some_and(|body| body.name.is_some()));
        self.put_if(!structs.is_empty(), "\n");
        for (ty, body) in structs.into_iter().filter_map(|ty| Some((ty, module.types.as_struct(ty)?))) {
            self.ty(ty);
            self.put(" = type ");
            self.struct_body(body);
            self.out.end_line();
        }
    }
}
