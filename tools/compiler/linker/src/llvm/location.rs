//! Where instructions come from in the Rust, if it was compiled with line tables.

use std::ffi::{c_char, c_uint};
use std::path::{Path, PathBuf};
use std::ptr;

use super::api::{self, Handle, llvm};
use super::{Value, present};

/// A line of one copy of a function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location(Node);

/// A function as it was written, of which there may be many inlined copies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Source(Node);

/// A source file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct File(Handle);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    handle: Handle,
    context: Handle,
}

impl Node {
    /// The C API has no getter for a scope's parent or its name.
    fn field(self, index: usize) -> Handle {
        let value = llvm!(LLVMMetadataAsValue(self.context, self.handle));
        let mut fields = vec![ptr::null_mut(); llvm!(LLVMGetMDNodeNumOperands(value)) as usize];
        llvm!(LLVMGetMDNodeOperands(value, fields.as_mut_ptr()));
        fields[index]
    }

    fn file(self) -> File {
        File(llvm!(LLVMDIScopeGetFile(self.handle)))
    }
}

impl Value {
    /// Of an instruction. One that LLVM has merged from several lines has none.
    pub fn location(self) -> Option<Location> {
        self.node(llvm!(LLVMInstructionGetDebugLoc(self.0))).map(Location).filter(|location| location.line() > 0)
    }

    /// Of a function.
    pub fn source(self) -> Option<Source> {
        self.node(llvm!(LLVMGetSubprogram(self.0))).map(Source)
    }

    fn node(self, handle: Handle) -> Option<Node> {
        Some(Node { handle: present(handle)?, context: llvm!(LLVMGetTypeContext(self.ty().0)) })
    }
}

impl Location {
    pub fn line(self) -> u32 {
        llvm!(LLVMDILocationGetLine(self.0.handle))
    }

    pub fn file(self) -> File {
        self.scope().file()
    }

    /// The call that this copy of its function was inlined at.
    pub fn call(self) -> Option<Self> {
        Some(Self(Node { handle: present(llvm!(LLVMDILocationGetInlinedAt(self.0.handle)))?, ..self.0 }))
    }

    /// Its function.
    pub fn source(self) -> Source {
        const SUBPROGRAM: u32 = 17;
        const PARENT: usize = 1;
        let mut scope = self.scope();
        while llvm!(LLVMGetMetadataKind(scope.handle)) != SUBPROGRAM {
            scope.handle = llvm!(LLVMValueAsMetadata(scope.field(PARENT)));
        }
        Source(scope)
    }

    fn scope(self) -> Node {
        Node { handle: llvm!(LLVMDILocationGetScope(self.0.handle)), ..self.0 }
    }
}

impl Source {
    pub fn line(self) -> u32 {
        llvm!(LLVMDISubprogramGetLine(self.0.handle))
    }

    pub fn file(self) -> File {
        self.0.file()
    }

    /// Its mangled name, or its plain one if it has no other.
    pub fn symbol(self) -> String {
        const NAMES: [usize; 2] = [3, 2];
        let name = NAMES.into_iter().find_map(|index| present(self.0.field(index)));
        name.map(|name| short_text(|length| llvm!(LLVMGetMDString(name, length)))).unwrap_or_default()
    }
}

impl File {
    pub fn path(self) -> PathBuf {
        let folder = short_text(|length| llvm!(LLVMDIFileGetDirectory(self.0, length)));
        Path::new(&folder).join(short_text(|length| llvm!(LLVMDIFileGetFilename(self.0, length))))
    }
}

/// Text whose length comes in 32 bits.
fn short_text(get: impl FnOnce(*mut c_uint) -> *const c_char) -> String {
    let mut length = 0;
    let start = get(&raw mut length);
    String::from_utf8_lossy(api::slice(start, length as usize)).into_owned()
}
