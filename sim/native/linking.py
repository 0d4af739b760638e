"""Compiling a kernel's parts only as far as they need, and then optimising them together as one program.

Left alone, numba optimises each function with everything that it calls, and turns all that into machine code, at every
level of calls. That takes minutes for a kernel made of many small rules. Here it is done once, for the whole kernel.
This leans on numba's private classes, which is why pyproject.toml allows only the tested version.
"""

import secrets
from typing import Any

from llvmlite.binding import Linkage, create_pass_builder, create_pipeline_tuning_options
from numba.core.codegen import JITCodeLibrary

from fairfight.sim.native.passes import KernelCompiler


class PartCompiler(KernelCompiler):
    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        super().__init__(typing, target, library or _PartLibrary(target.codegen(), "part"), *others)


class EntryCompiler(KernelCompiler):
    has_long_loops = True

    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        super().__init__(typing, target, library or _EntryLibrary(target.codegen(), "entry"), *others)
        self.state.library.enable_object_caching()
        self.state.library.has_long_loops = self.has_long_loops

    def define_pipelines(self) -> list[Any]:
        """numba numbers its symbols from 1 in every process, so two kernels loaded from the cache could share one."""
        self.state.func_id.unique_id = secrets.randbits(60)
        return super().define_pipelines()


class ShortLoopCompiler(EntryCompiler):
    has_long_loops = False


class _EntryLibrary(JITCodeLibrary):  # type: ignore[misc]
    has_long_loops: bool

    def _optimize_final_module(self) -> None:
        """Once the optimiser knows that nothing else calls the parts, it merges them and trims their arguments."""
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        if self.has_long_loops:
            super()._optimize_final_module()
            return
        options = create_pipeline_tuning_options(speed_level=3)
        options.loop_unrolling = options.loop_vectorization = options.loop_interleaving = False
        builder = create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class _PartLibrary(JITCodeLibrary):  # type: ignore[misc]
    @property
    def codegen(self) -> Any:
        return _WithoutEnvironments(self._codegen)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _WithoutEnvironments:
    """A part has no machine code of its own, and so nowhere to keep Python objects."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: Any) -> None:
        pass
