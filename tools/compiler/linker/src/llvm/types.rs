//! LLVM's types and their layout in memory.

use std::ffi::CStr;
use std::fmt;

use super::api::{self, Handle, llvm};

/// The same as in the target file.
const DATA_LAYOUT: &CStr = c"E-m:e-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16";

thread_local! {
    static LAYOUT: Handle = llvm!(LLVMCreateTargetData(DATA_LAYOUT.as_ptr()));
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(pub(super) Handle);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TypeKind {
    Void,
    /// With its width in bits.
    Integer(u32),
    /// With its width in bits.
    Float(u32),
    Pointer,
    Struct,
    Array,
    Other,
}

impl Type {
    pub fn kind(self) -> TypeKind {
        match llvm!(LLVMGetTypeKind(self.0)) {
            0 => TypeKind::Void,
            2 => TypeKind::Float(32),
            3 => TypeKind::Float(64),
            8 => TypeKind::Integer(llvm!(LLVMGetIntTypeWidth(self.0))),
            10 => TypeKind::Struct,
            11 => TypeKind::Array,
            12 => TypeKind::Pointer,
            _ => TypeKind::Other,
        }
    }

    /// Bytes from one element of an array to the next.
    pub fn size(self) -> u32 {
        llvm!(LLVMABISizeOfType(LAYOUT.with(Handle::clone), self.0)) as u32
    }

    /// The offset and type of one member of a struct or an array.
    pub fn member(self, index: u32) -> (u32, Type) {
        if self.kind() == TypeKind::Struct {
            let offset = llvm!(LLVMOffsetOfElement(LAYOUT.with(Handle::clone), self.0, index));
            (offset as u32, Self(llvm!(LLVMStructGetTypeAtIndex(self.0, index))))
        } else {
            let element = Self(llvm!(LLVMGetElementType(self.0)));
            (index.wrapping_mul(element.size()), element)
        }
    }

    /// Every [member](Self::member). A type other than a struct or an array has none.
    pub fn members(self) -> impl Iterator<Item = (u32, Type)> {
        let count = match self.kind() {
            TypeKind::Struct => llvm!(LLVMCountStructElementTypes(self.0)),
            TypeKind::Array => llvm!(LLVMGetArrayLength(self.0)),
            _ => 0,
        };
        (0..count).map(move |index| self.member(index))
    }

    /// What a function type returns.
    pub fn output(self) -> Type {
        Self(llvm!(LLVMGetReturnType(self.0)))
    }

    /// Whether a function type ends in `...`.
    pub fn is_variadic(self) -> bool {
        llvm!(LLVMIsFunctionVarArg(self.0)) != 0
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&api::c_text(llvm!(LLVMPrintTypeToString(self.0))))
    }
}
