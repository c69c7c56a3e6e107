// Prints core/src/target/table.rs from the installed LLVM. docs/processors.md gives the command.

#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/raw_ostream.h"

#include <memory>
#include <string>

namespace {

constexpr size_t LineWidth = 112;

// One row: a name, and the names of the features that it implies directly.
void printRow(const llvm::MCSubtargetInfo &Info, llvm::StringRef Name, const llvm::FeatureBitset &Implied) {
  std::string Line = "    (\"" + Name.str() + "\", &[";
  for (const llvm::SubtargetFeatureKV &Feature : Info.getAllProcessorFeatures()) {
    if (!Implied.test(Feature.Value))
      continue;
    const std::string Item = std::string("\"") + Feature.Key + "\",";
    if (Line.size() + Item.size() > LineWidth) {
      llvm::outs() << Line << "\n";
      Line = "       ";
    }
    Line += (Line.back() == '[' ? "" : " ") + Item;
  }
  llvm::outs() << llvm::StringRef(Line).rtrim(',') << "]),\n";
}

template <typename Rows> void printTable(const llvm::MCSubtargetInfo &Info, const std::string &Name, Rows Table) {
  llvm::outs() << "\n#[rustfmt::skip]\npub static " << Name << ": &[Row] = &[\n";
  for (const auto &Row : Table)
    printRow(Info, Row.Key, Row.Implies.getAsBitset());
  llvm::outs() << "];\n";
}

} // namespace

int main() {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  llvm::outs() << "//! LLVM 22's features and processors. Written by scripts/processor_table.cpp: do not edit.\n\n"
               << "/// A name, and the features that it implies directly. Each table is sorted by name.\n"
               << "pub type Row = (&'static str, &'static [&'static str]);\n";
  for (const llvm::StringRef Arch : {"amdgcn", "r600"}) {
    const llvm::Triple Triple(Arch);
    std::string Error;
    const llvm::Target *Target = llvm::TargetRegistry::lookupTarget(Triple, Error);
    if (Target == nullptr) {
      llvm::errs() << Error << "\n";
      return 1;
    }
    const std::unique_ptr<llvm::MCSubtargetInfo> Info(Target->createMCSubtargetInfo(Triple, "", ""));
    printTable(*Info, Arch.upper() + "_FEATURES", Info->getAllProcessorFeatures());
    printTable(*Info, Arch.upper() + "_PROCESSORS", Info->getAllProcessorDescriptions());
  }
  return 0;
}
