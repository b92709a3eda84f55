//! Instructions and the blocks that hold them.

use super::api::{Handle, llvm};
use super::{Type, Value, ValueKind, attribute_kind, list, present};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Block(pub(super) Handle);

impl Block {
    pub fn instructions(self) -> impl Iterator<Item = Value> {
        list(llvm!(LLVMGetFirstInstruction(self.0)), |item| llvm!(LLVMGetNextInstruction(item))).map(Value)
    }

    /// Where its last instruction can go: true then false, or the default then each case.
    pub fn successors(self) -> Vec<Block> {
        let last = llvm!(LLVMGetBasicBlockTerminator(self.0));
        (0..llvm!(LLVMGetNumSuccessors(last))).map(|index| Self(llvm!(LLVMGetSuccessor(last, index)))).collect()
    }
}

macro_rules! numbered {
    ($(#[$attribute:meta])* $name:ident { $($variant:ident = $number:literal),* $(,)? }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        impl $name {
            fn from_number(number: u32) -> Option<Self> {
                match number {
                    $($number => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

numbered! {
    /// The instructions that the linker knows, as llvm-c numbers them.
    Opcode {
        Ret = 1, Br = 2, Switch = 3, Unreachable = 7, Phi = 44, Call = 45, Select = 46, Freeze = 68,
        Add = 8, Sub = 10, Mul = 12, UDiv = 14, SDiv = 15, URem = 17, SRem = 18,
        Shl = 20, LShr = 21, AShr = 22, And = 23, Or = 24, Xor = 25, ICmp = 42,
        FAdd = 9, FSub = 11, FMul = 13, FDiv = 16, FRem = 19, FNeg = 66, FCmp = 43,
        Alloca = 26, Load = 27, Store = 28, GetElementPtr = 29, Fence = 55,
        Trunc = 30, ZExt = 31, SExt = 32, PtrToInt = 39, PtrToAddr = 69, IntToPtr = 40, BitCast = 41,
        FpToUi = 33, FpToSi = 34, UiToFp = 35, SiToFp = 36, FpTrunc = 37, FpExt = 38,
        ExtractValue = 53, InsertValue = 54,
    }
}

numbered! {
    /// The comparisons of integers.
    Predicate { Eq = 32, Ne = 33, Ugt = 34, Uge = 35, Ult = 36, Ule = 37, Sgt = 38, Sge = 39, Slt = 40, Sle = 41 }
}

/// Each method but the first is for one kind of instruction.
impl Value {
    /// What this does, if it is an instruction or a constant expression that the linker knows.
    pub fn opcode(self) -> Option<Opcode> {
        match self.kind() {
            ValueKind::Instruction => Opcode::from_number(llvm!(LLVMGetInstructionOpcode(self.0))),
            ValueKind::Expression => Opcode::from_number(llvm!(LLVMGetConstOpcode(self.0))),
            _ => None,
        }
    }

    /// The condition that a two-way `br` nearly always has, if the program says so, as with `cold_path`.
    pub fn usual_condition(self) -> Option<bool> {
        const PROFILE: u32 = 2;
        let node = present(llvm!(LLVMGetMetadata(self.0, PROFILE)))?;
        let mut fields = vec![std::ptr::null_mut(); llvm!(LLVMGetMDNodeNumOperands(node)) as usize];
        llvm!(LLVMGetMDNodeOperands(node, fields.as_mut_ptr()));
        let [if_true, if_false] = fields.last_chunk()?.map(|weight| Self(weight).unsigned());
        let (if_true, if_false) = (if_true?, if_false?);
        (if_true.max(if_false) > 100 * if_true.min(if_false)).then_some(if_true > if_false)
    }

    /// The constant that sends a `switch` to a successor other than the first.
    pub fn case(self, successor: u32) -> Value {
        Self(llvm!(LLVMGetSwitchCaseValue(self.0, successor)))
    }

    /// What a `phi` becomes on arrival from `block`.
    pub fn incoming(self, block: Block) -> Option<Value> {
        let is_from_block = |index| llvm!(LLVMGetIncomingBlock(self.0, index)) == block.0;
        self.operands().zip(0..).find(|&(_, index)| is_from_block(index)).map(|(value, _)| value)
    }

    pub fn predicate(self) -> Predicate {
        Predicate::from_number(llvm!(LLVMGetICmpPredicate(self.0))).expect("an icmp has one of ten predicates")
    }

    /// The outcomes for which an `fcmp` is true. From bit 0: equal, greater, less, unordered.
    pub fn float_outcomes(self) -> u32 {
        llvm!(LLVMGetFCmpPredicate(self.0))
    }

    pub fn is_volatile(self) -> bool {
        llvm!(LLVMGetVolatile(self.0)) != 0
    }

    pub fn is_atomic(self) -> bool {
        llvm!(LLVMGetOrdering(self.0)) != 0
    }

    /// Whether a `getelementptr` promises to stay in its object.
    pub fn is_in_bounds(self) -> bool {
        llvm!(LLVMIsInBounds(self.0)) != 0
    }

    /// Whether a `zext` promises that its operand's top bit is clear.
    pub fn extends_non_negative(self) -> bool {
        llvm!(LLVMGetNNeg(self.0)) != 0
    }

    /// Whether a `trunc` promises that the bits that it drops are clear.
    pub fn drops_only_zeros(self) -> bool {
        llvm!(LLVMGetNUW(self.0)) != 0
    }

    pub fn allocated_type(self) -> Type {
        Type(llvm!(LLVMGetAllocatedType(self.0)))
    }

    /// What the first index of a `getelementptr` steps over.
    pub fn indexed_type(self) -> Type {
        Type(llvm!(LLVMGetGEPSourceElementType(self.0)))
    }

    /// The path of an `extractvalue` or an `insertvalue`.
    pub fn member_path(self) -> &'static [u32] {
        let (start, length) = (llvm!(LLVMGetIndices(self.0)), llvm!(LLVMGetNumIndices(self.0)));
        // SAFETY: the instruction owns this array, which is never empty, and is never freed.
        unsafe { std::slice::from_raw_parts(start, length as usize) }
    }

    pub fn callee(self) -> Value {
        Self(llvm!(LLVMGetCalledValue(self.0)))
    }

    pub fn callee_type(self) -> Type {
        Type(llvm!(LLVMGetCalledFunctionType(self.0)))
    }

    pub fn arguments(self) -> Vec<Value> {
        self.operands().take(llvm!(LLVMGetNumArgOperands(self.0)) as usize).collect()
    }

    /// The alignment that a call promises for a pointer argument.
    pub fn argument_alignment(self, index: u32) -> u32 {
        present(llvm!(LLVMGetCallSiteEnumAttribute(self.0, index + 1, attribute_kind("align"))))
            .map_or(1, |attribute| llvm!(LLVMGetEnumAttributeValue(attribute)) as u32)
    }
}
