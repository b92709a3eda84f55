//! The part of LLVM's C API that the linker calls, loaded from the Rust toolchain's own library.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::path::Path;
use std::sync::OnceLock;

use libloading::Library;

/// Any of LLVM's opaque handles.
pub type Handle = *mut c_void;

static API: OnceLock<Api> = OnceLock::new();

/// Loads `library` for the rest of the process.
pub fn load(library: &Path) -> Result<(), libloading::Error> {
    let api = Api::load(library)?;
    API.get_or_init(|| api);
    Ok(())
}

pub fn api() -> &'static Api {
    API.get().expect("every handle comes from a context, which loads the library")
}

/// Calls a function of the C API.
macro_rules! llvm {
    ($function:ident($($argument:expr),*)) => {
        // SAFETY: contexts and modules are never freed or changed, so every handle stays valid.
        // Each wrapper says which kind of value it is for, and the lowering matches on that first.
        unsafe { ($crate::llvm::api::api().$function)($($argument),*) }
    };
}
pub(super) use llvm;

/// Copies the text that `get` returns along with its length.
pub fn text(get: impl FnOnce(*mut usize) -> *const c_char) -> String {
    String::from_utf8_lossy(bytes(get)).into_owned()
}

/// The bytes that `get` returns along with their length.
pub fn bytes(get: impl FnOnce(*mut usize) -> *const c_char) -> &'static [u8] {
    let mut length = 0;
    let start = get(&raw mut length);
    slice(start, length)
}

/// Bytes that LLVM has returned.
pub fn slice(start: *const c_char, length: usize) -> &'static [u8] {
    // SAFETY: the bytes belong to a context, and none is ever freed.
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start.cast(), length) } }
}

/// Copies a string that ends in zero. Null gives an empty one.
pub fn c_text(start: *const c_char) -> String {
    if start.is_null() {
        return String::new();
    }
    // SAFETY: LLVM returned this as a C string.
    unsafe { std::ffi::CStr::from_ptr(start) }.to_string_lossy().into_owned()
}

macro_rules! declare {
    ($(fn $name:ident($($parameter:ty),*) -> $output:ty;)*) => {
        #[expect(non_snake_case, reason = "LLVM's own names")]
        pub struct Api {
            $(pub $name: unsafe extern "C" fn($($parameter),*) -> $output,)*
            _library: Library,
        }

        impl Api {
            fn load(path: &Path) -> Result<Self, libloading::Error> {
                // SAFETY: the signatures are those of llvm-c, and the library outlives the pointers.
                unsafe {
                    let library = Library::new(path)?;
                    Ok(Self { $($name: *library.get(stringify!($name))?,)* _library: library })
                }
            }
        }
    };
}

declare! {
    fn LLVMContextCreate() -> Handle;
    fn LLVMCreateMemoryBufferWithMemoryRangeCopy(*const u8, usize, *const c_char) -> Handle;
    fn LLVMParseIRInContext2(Handle, Handle, *mut Handle, *mut *const c_char) -> c_int;
    fn LLVMGetModuleInlineAsm(Handle, *mut usize) -> *const c_char;
    fn LLVMGetFirstFunction(Handle) -> Handle;
    fn LLVMGetNextFunction(Handle) -> Handle;
    fn LLVMGetFirstGlobal(Handle) -> Handle;
    fn LLVMGetNextGlobal(Handle) -> Handle;
    fn LLVMGetFirstGlobalAlias(Handle) -> Handle;
    fn LLVMGetNextGlobalAlias(Handle) -> Handle;

    fn LLVMCreateTargetData(*const c_char) -> Handle;
    fn LLVMABISizeOfType(Handle, Handle) -> u64;
    fn LLVMOffsetOfElement(Handle, Handle, c_uint) -> u64;
    fn LLVMGetTypeKind(Handle) -> c_uint;
    fn LLVMGetTypeContext(Handle) -> Handle;
    fn LLVMIntTypeInContext(Handle, c_uint) -> Handle;
    fn LLVMGetIntTypeWidth(Handle) -> c_uint;
    fn LLVMCountStructElementTypes(Handle) -> c_uint;
    fn LLVMStructGetTypeAtIndex(Handle, c_uint) -> Handle;
    fn LLVMGetArrayLength(Handle) -> c_uint;
    fn LLVMGetElementType(Handle) -> Handle;
    fn LLVMGetReturnType(Handle) -> Handle;
    fn LLVMIsFunctionVarArg(Handle) -> c_int;
    fn LLVMPrintTypeToString(Handle) -> *const c_char;

    fn LLVMTypeOf(Handle) -> Handle;
    fn LLVMGetValueKind(Handle) -> c_uint;
    fn LLVMGetValueName2(Handle, *mut usize) -> *const c_char;
    fn LLVMPrintValueToString(Handle) -> *const c_char;
    fn LLVMGetNumOperands(Handle) -> c_int;
    fn LLVMGetOperand(Handle, c_uint) -> Handle;
    fn LLVMGetAlignment(Handle) -> c_uint;

    fn LLVMIsNull(Handle) -> c_int;
    fn LLVMConstIntGetZExtValue(Handle) -> u64;
    fn LLVMConstIntGetSExtValue(Handle) -> i64;
    fn LLVMConstBitCast(Handle, Handle) -> Handle;
    fn LLVMGetAggregateElement(Handle, c_uint) -> Handle;
    fn LLVMIsConstantString(Handle) -> c_int;
    fn LLVMGetAsString(Handle, *mut usize) -> *const c_char;
    fn LLVMGetConstOpcode(Handle) -> c_uint;

    fn LLVMIsDeclaration(Handle) -> c_int;
    fn LLVMGetLinkage(Handle) -> c_uint;
    fn LLVMGetFunctionCallConv(Handle) -> c_uint;
    fn LLVMGetSection(Handle) -> *const c_char;
    fn LLVMGlobalGetValueType(Handle) -> Handle;
    fn LLVMIsGlobalConstant(Handle) -> c_int;
    fn LLVMGetFirstParam(Handle) -> Handle;
    fn LLVMGetNextParam(Handle) -> Handle;
    fn LLVMGetEnumAttributeKindForName(*const u8, usize) -> c_uint;
    fn LLVMGetEnumAttributeAtIndex(Handle, c_uint, c_uint) -> Handle;
    fn LLVMGetTypeAttributeValue(Handle) -> Handle;

    fn LLVMGetFirstBasicBlock(Handle) -> Handle;
    fn LLVMGetNextBasicBlock(Handle) -> Handle;
    fn LLVMGetBasicBlockTerminator(Handle) -> Handle;
    fn LLVMGetFirstInstruction(Handle) -> Handle;
    fn LLVMGetNextInstruction(Handle) -> Handle;
    fn LLVMGetInstructionOpcode(Handle) -> c_uint;
    fn LLVMGetNumSuccessors(Handle) -> c_uint;
    fn LLVMGetSuccessor(Handle, c_uint) -> Handle;
    fn LLVMGetSwitchCaseValue(Handle, c_uint) -> Handle;
    fn LLVMGetIncomingBlock(Handle, c_uint) -> Handle;
    fn LLVMGetICmpPredicate(Handle) -> c_uint;
    fn LLVMGetFCmpPredicate(Handle) -> c_uint;
    fn LLVMGetVolatile(Handle) -> c_int;
    fn LLVMGetOrdering(Handle) -> c_uint;
    fn LLVMGetNUW(Handle) -> c_int;
    fn LLVMIsInBounds(Handle) -> c_int;
    fn LLVMGetNNeg(Handle) -> c_int;
    fn LLVMGetAllocatedType(Handle) -> Handle;
    fn LLVMGetGEPSourceElementType(Handle) -> Handle;
    fn LLVMGetNumIndices(Handle) -> c_uint;
    fn LLVMGetIndices(Handle) -> *const c_uint;
    fn LLVMGetCalledFunctionType(Handle) -> Handle;
    fn LLVMGetNumArgOperands(Handle) -> c_uint;
    fn LLVMGetCalledValue(Handle) -> Handle;
    fn LLVMGetCallSiteEnumAttribute(Handle, c_uint, c_uint) -> Handle;
    fn LLVMGetEnumAttributeValue(Handle) -> u64;
    fn LLVMGetInlineAsmAsmString(Handle, *mut usize) -> *const c_char;
    fn LLVMGetInlineAsmConstraintString(Handle, *mut usize) -> *const c_char;

    fn LLVMInstructionGetDebugLoc(Handle) -> Handle;
    fn LLVMGetSubprogram(Handle) -> Handle;
    fn LLVMDILocationGetLine(Handle) -> c_uint;
    fn LLVMDILocationGetScope(Handle) -> Handle;
    fn LLVMDILocationGetInlinedAt(Handle) -> Handle;
    fn LLVMDISubprogramGetLine(Handle) -> c_uint;
    fn LLVMDIScopeGetFile(Handle) -> Handle;
    fn LLVMDIFileGetDirectory(Handle, *mut c_uint) -> *const c_char;
    fn LLVMDIFileGetFilename(Handle, *mut c_uint) -> *const c_char;
    fn LLVMGetMetadata(Handle, c_uint) -> Handle;
    fn LLVMGetMetadataKind(Handle) -> c_uint;
    fn LLVMMetadataAsValue(Handle, Handle) -> Handle;
    fn LLVMValueAsMetadata(Handle) -> Handle;
    fn LLVMGetMDNodeNumOperands(Handle) -> c_uint;
    fn LLVMGetMDNodeOperands(Handle, *mut Handle) -> ();
    fn LLVMGetMDString(Handle, *mut c_uint) -> *const c_char;
}
