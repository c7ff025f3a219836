"""How much LLVM optimises, and when: once, on a whole unit."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from llvmlite.binding import Linkage, set_option
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

C_LIBRARY = ("sqrt", "rint", "mem")  # the beginnings of the names that compiled code may call
# Loops are short here and their lengths cannot be predicted, so each further branch is costly.
# These hold for the whole process and change no result. LLVM ignores one for another processor.
LLVM_OPTIONS = ("-unroll-runtime=false", "-x86-cmov-converter=false")


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """A library that only ends up inside its callers.

    It skips the optimising and loading that numba does at each level.
    """

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda name, env: None) if self._finalized else self._codegen


class _Whole(_Part):
    """A unit with all that it calls."""

    def object_file(self, vectorises_loops: bool) -> bytes:
        for option in LLVM_OPTIONS:
            set_option("", option)
        module = self._final_module
        for function in module.functions:
            if function.linkage == Linkage.linkonce_odr:
                # LLVM may then drop unused arguments and the status.
                function.linkage = Linkage.internal
        passes, builder = self._codegen._module_pass_manager(loop_vectorize=vectorises_loops)
        passes.run(module, builder)
        for function in module.functions:
            if function.is_declaration and not function.name.startswith(("llvm.", *C_LIBRARY)):
                raise TypeError(f"{self.name} calls {function.name}, but must run without numba.")
        return bytes(self._codegen._tm.emit_object(module))


class UnitCompiler(Compiler):  # type: ignore[misc]
    library: type = _Whole

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


class PartCompiler(UnitCompiler):
    library = _Part


class RuleCompiler(UnitCompiler):
    """Marks a separate rule's arguments `noalias`, so that what it reads can stay in registers."""

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.flags.noalias = True
        return super().compile_extra(function)
