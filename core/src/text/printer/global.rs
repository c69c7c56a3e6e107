//! The module's outline, its globals and its functions.

use rustc_hash::FxHashSet;

use super::*;

/// Where the `; preds =` comment starts.
const COMMENT_COLUMN: usize = 50;

impl Printer<'_> {
    pub(super) fn module(&mut self) {
        let module = self.module;
        self.header();
        self.struct_definitions();
        self.comdats();
        self.number_module_metadata();
        self.number_function_groups();
        for kind in [GlobalKind::Variable, GlobalKind::Alias, GlobalKind::IFunc] {
            self.put_if(module.globals_of(kind).next().is_some(), "\n");
            module.globals_of(kind).for_each(|global| self.global(global));
        }
        for function in module.functions() {
            self.put("\n");
            self.function(function);
        }
        self.group_definitions();
        self.metadata_definitions();
    }

    fn header(&mut self) {
        let module = self.module;
        if !module.id.is_empty() && !module.id.contains('\n') {
            self.format(format_args!("; ModuleID = '{}'\n", module.id));
        }
        let lines = [
            ("source_filename = ", module.source_filename.as_slice()),
            ("target datalayout = ", module.data_layout().text.as_bytes()),
            ("target triple = ", module.triple.as_bytes()),
        ];
        let asm = module.inline_asm.strip_suffix(b"\n").into_iter().flat_map(|text| text.split(|&byte| byte == b'\n'));
        let asm = asm.enumerate().map(|(index, line)| (if index == 0 { "\nmodule asm " } else { "module asm " }, line));
        for (start, text) in lines.into_iter().filter(|(_, text)| !text.is_empty()).chain(asm) {
            self.put(start);
            self.quoted(text);
            self.put("\n");
        }
    }

    /// Only those in use, the functions' first.
    fn comdats(&mut self) {
        let (module, mut seen) = (self.module, FxHashSet::default());
        let used = module
            .globals_of(GlobalKind::Function)
            .chain(module.variables())
            .filter_map(|global| module[global].comdat);
        for name in used.filter(|&name| seen.insert(name)) {
            self.put("\n$");
            self.name(name);
            self.format(format_args!(" = comdat {}\n", module.comdat_kind(name).unwrap_or(ComdatKind::Any).keyword()));
        }
    }

    fn linkage(&mut self, data: &GlobalData) {
        self.keyword((data.linkage != Linkage::External).then(|| data.linkage.keyword()));
        self.put_if(data.dso_local && !data.is_implicitly_dso_local(), "dso_local ");
        self.keyword((data.visibility != Visibility::Default).then(|| data.visibility.keyword()));
        self.keyword(data.dll_storage.map(DllStorage::keyword).filter(|_| data.kind != GlobalKind::IFunc));
    }

    /// A variable, alias or ifunc.
    fn global(&mut self, global: Global) {
        let (module, data) = (self.module, &self.module[global]);
        let initializer = module.initializer(global);
        self.global_name(global);
        self.put(" = ");
        self.put_if(initializer.is_none() && data.linkage == Linkage::External, "external ");
        self.linkage(data);
        if data.kind != GlobalKind::IFunc {
            match data.thread_local {
                Some(ThreadLocal::GeneralDynamic) => self.put("thread_local "),
                Some(model) => self.format(format_args!("thread_local({}) ", model.keyword())),
                None => {}
            }
            self.keyword(data.unnamed_addr.map(UnnamedAddr::keyword));
        }
        if let (GlobalKind::Variable, Some(space @ 1..)) = (data.kind, module.address_space_of(global)) {
            self.put("addrspace(");
            self.number(space);
            self.put(") ");
        }
        self.put_if(data.externally_initialized, "externally_initialized ");
        self.put(match data.kind {
            GlobalKind::Alias => "alias ",
            GlobalKind::IFunc => "ifunc ",
            _ if data.is_constant => "constant ",
            _ => "global ",
        });
        self.ty(data.value_type);
        if let Some(initializer) = initializer {
            self.put(if data.kind == GlobalKind::Variable { " " } else { ", " });
            // An aliasee that is an expression goes without its type.
            if data.kind == GlobalKind::Variable || module.op_of(initializer).is_some() {
                self.value(initializer);
            } else {
                self.typed(initializer);
            }
        }
        self.placement(global, ", ");
        self.attachments(data.attachments, ", ");
        self.group_reference(data.attributes);
        self.out.end_line();
    }

    /// Everything from the section to the alignment, each after `separator`.
    fn placement(&mut self, global: Global, separator: &str) {
        let (module, data) = (self.module, &self.module[global]);
        let model = data.code_model.map_or("", CodeModel::keyword).as_bytes();
        for (name, text) in
            [("section ", &module[data.section]), ("partition ", &module[data.partition]), ("code_model ", model)]
        {
            if !text.is_empty() {
                self.put(separator);
                self.put(name);
                self.quoted(text);
            }
        }
        for sanitizer in Sanitizer::ALL.iter().filter(|&&sanitizer| data.sanitizers[sanitizer as usize]) {
            self.put(separator);
            self.put(sanitizer.keyword());
        }
        if let Some(comdat) = data.comdat {
            self.put(separator);
            self.put("comdat");
            if module.name_symbol(global) != Some(comdat) {
                self.put("($");
                self.name(comdat);
                self.put(")");
            }
        }
        if let Some(align) = data.align {
            self.put(separator);
            self.put("align ");
            self.number(align.bytes());
        }
    }

    pub(super) fn function(&mut self, function: Function) {
        let (module, data) = (self.module, &self.module[function.global()]);
        let (signature, has_body) = (module.signature(function), module.entry_block(function).is_some());
        self.function_attrs_comment(module.function_attrs(function));
        self.put_if(
            module.name(function).starts_with(b"llvm.") && module.intrinsic_of(function).is_none(),
            "; Unknown intrinsic\n",
        );
        self.put(if has_body { "define" } else { "declare" });
        if !has_body {
            self.attachments(data.attachments, " ");
        }
        self.put(" ");
        self.linkage(data);
        if module[function].convention != CallConv::C {
            self.calling_convention(module[function].convention);
            self.put(" ");
        }
        // The attributes bring their own space.
        self.out.bytes.pop();
        self.spaced_attrs(module.attrs(function, AttrSlot::Return));
        self.put(" ");
        self.ty(signature.ret);
        self.put(" ");
        self.global_name(function.global());
        self.put("(");
        self.separated(", ", module.args(function), |printer, arg| {
            printer.ty(module.type_of(arg));
            printer.spaced_attrs(module.arg_attrs(arg));
            if has_body {
                printer.put(" ");
                printer.value(arg.into());
            }
        });
        self.close_params(signature);
        self.function_trailer(function);
        if has_body {
            self.attachments(data.attachments, " ");
            self.put(" {");
            module.blocks(function).for_each(|block| self.block(block, module.entry_block(function) == Some(block)));
            self.put("}");
        }
        self.out.end_line();
    }

    /// What follows the parameters.
    fn function_trailer(&mut self, function: Function) {
        let module = self.module;
        if let Some(unnamed_addr) = module[function.global()].unnamed_addr {
            self.put(" ");
            self.put(unnamed_addr.keyword());
        }
        self.code_address_space(function.into());
        self.group_reference(module.function_attrs(function));
        self.placement(function.global(), " ");
        if let Some(gc) = module[function].gc {
            self.put(" gc ");
            self.quoted(&module[gc]);
        }
        for which in [FunctionConstant::Prefix, FunctionConstant::Prologue, FunctionConstant::Personality] {
            if let Some(constant) = module.function_constant(function, which) {
                self.format(format_args!(" {} ", which.keyword()));
                self.typed(constant);
            }
        }
    }

    fn block(&mut self, block: Block, is_entry: bool) {
        let module = self.module;
        if !is_entry || module.name_symbol(block).is_some() {
            self.put("\n");
            let line_start = self.out.bytes.len();
            self.local_name(0, block.into());
            self.put(":");
            if !is_entry {
                self.out.bytes.resize((line_start + COMMENT_COLUMN).max(self.out.bytes.len() + 1), b' ');
                let mut predecessors = module.predecessors(block).peekable();
                self.put(if predecessors.peek().is_some() { "; preds = " } else { "; No predecessors!" });
                self.separated(", ", predecessors, |printer, predecessor| printer.value(predecessor.into()));
            }
        }
        self.put("\n");
        for inst in module.block_insts(block) {
            let data = &module[inst];
            module.debug_records(inst).iter().for_each(|record| self.debug_record(record));
            self.put("  ");
            self.instruction(inst);
            if let Some(location) = data.debug_loc {
                self.put(", !dbg ");
                self.metadata_operand(Some(location));
            }
            let list = data.attachments;
            if list != Attachments::EMPTY {
                self.repeat_or(
                    |printer| &mut printer.spelled_attachments,
                    list,
                    |printer| printer.attachments(list, ", "),
                );
            }
            if matches!(data.op, Op::Call(_)) {
                self.relocation_comment(inst);
            }
            self.out.end_line();
        }
    }
}
