//! A read-only view of LLVM modules. The linker is a short-lived process, so nothing is freed.

mod api;
mod instruction;
mod location;
mod types;
mod value;

use std::path::Path;
use std::{iter, ptr};

use api::{Handle, llvm};
pub use instruction::{Block, Opcode, Predicate};
pub use location::{File, Location, Source};
pub use types::{Type, TypeKind};
pub use value::{Value, ValueKind};

use crate::Error;

/// Owns modules, which then share their types.
pub struct Context(Handle);

impl Context {
    /// Loads LLVM from `library`.
    pub fn new(library: &Path) -> Result<Self, Error> {
        api::load(library).map_err(|source| Error::LoadLlvm { path: library.into(), source })?;
        Ok(Self(llvm!(LLVMContextCreate())))
    }

    /// Reads bitcode or textual IR. An error is LLVM's own message.
    pub fn parse(&self, bytes: &[u8]) -> Result<Module, String> {
        let buffer = llvm!(LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes.as_ptr(), bytes.len(), c"".as_ptr()));
        let (mut module, mut message) = (ptr::null_mut(), ptr::null());
        match llvm!(LLVMParseIRInContext2(self.0, buffer, &raw mut module, &raw mut message)) {
            0 => Ok(Module(module)),
            _ => Err(api::c_text(message)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Module(Handle);

impl Module {
    /// Functions, variables and aliases, defined or only declared.
    pub fn globals(self) -> impl Iterator<Item = Value> {
        let functions = list(llvm!(LLVMGetFirstFunction(self.0)), |item| llvm!(LLVMGetNextFunction(item)));
        let variables = list(llvm!(LLVMGetFirstGlobal(self.0)), |item| llvm!(LLVMGetNextGlobal(item)));
        let aliases = list(llvm!(LLVMGetFirstGlobalAlias(self.0)), |item| llvm!(LLVMGetNextGlobalAlias(item)));
        functions.chain(variables).chain(aliases).map(Value)
    }

    /// The text of every `global_asm!`.
    pub fn assembly(self) -> String {
        api::text(|length| llvm!(LLVMGetModuleInlineAsm(self.0, length)))
    }
}

/// Walks one of LLVM's linked lists.
fn list(first: Handle, next: impl Fn(Handle) -> Handle) -> impl Iterator<Item = Handle> {
    iter::successors(present(first), move |&item| present(next(item)))
}

fn present(handle: Handle) -> Option<Handle> {
    (!handle.is_null()).then_some(handle)
}

/// LLVM's number for the attribute called `name`.
fn attribute_kind(name: &str) -> u32 {
    llvm!(LLVMGetEnumAttributeKindForName(name.as_ptr(), name.len()))
}
