"""Finds a pretrained model's files, in a folder or on the Hugging Face hub, and opens them."""

import hashlib
import json
import os
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from corpusdb.errors import MissingPartError, how_to_install

_REVISION = 12


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Name the command that installs an extra, unless its modules are there."""
    if absent := [module for module in modules if not find_spec(module)]:
        raise MissingPartError(f"{purpose} needs {' and '.join(absent)}; {how_to_install(extra)}")


@dataclass(frozen=True, slots=True)
class Pretrained:
    """A model on the hub. The environment's `variable` may name a folder or another model."""

    purpose: str
    default: str
    variable: str
    modules: tuple[str, ...]
    files: tuple[str, ...]
    optional_files: tuple[str, ...] = ()
    """Downloaded with the others, if the model has them."""

    @property
    def source(self) -> str:
        return os.environ.get(self.variable) or self.default

    @property
    def name(self) -> str:
        """The name for signatures, which hold no path."""
        # The hub's own cache keeps a model in models--OWNER--NAME/snapshots/COMMIT.
        path = Path(self.source)
        folder = path.parent.parent if path.parent.name == "snapshots" else path
        return folder.name.rpartition("--")[2]

    @property
    def revision(self) -> str:
        """The hub's commit or, for a folder elsewhere, a checksum of the model's files."""
        paths = self.paths()
        if (folder := paths[0].parent).parent.name == "snapshots":
            return folder.name[:_REVISION]
        paths += filter(Path.is_file, (folder / name for name in self.optional_files))
        digests = (_digest(p.resolve(), p.stat().st_size, p.stat().st_mtime_ns) for p in paths)
        return hashlib.sha256(b"".join(digests)).hexdigest()[:_REVISION]

    @property
    def signature(self) -> str:
        """The name and the revision, such as `all-MiniLM-L6-v2@751bff37182d`."""
        return f"{self.name}@{self.revision}"

    def require_modules(self) -> None:
        require_extra("embedding", self.purpose, *self.modules, "huggingface_hub")

    def paths(self) -> list[Path]:
        """Each of `files`, downloaded if this is its first use."""
        self.require_modules()
        folder = Path(self.source).expanduser()
        is_local = folder.is_dir() or folder.is_absolute() or self.source.startswith(".")
        return [self._local(folder, file) for file in self.files] if is_local else self._download()

    def _local(self, folder: Path, file: str) -> Path:
        # A folder may hold the full-precision ONNX file, or hold it at its top.
        for name in (file, file.replace("_quantized", "")):
            for path in (folder / name, folder / Path(name).name):
                if path.is_file():
                    return path
        raise MissingPartError(
            f"{folder}: has no {file}; fill it with `hf download {self.default} --local-dir"
            f" {folder}`, or unset {self.variable}"
        )

    def _download(self) -> list[Path]:
        from huggingface_hub import snapshot_download, try_to_load_from_cache

        try:
            # Asking the hub first would make every later run wait for the network.
            cached = [try_to_load_from_cache(self.source, file) for file in self.files]
            if all(isinstance(each, str) for each in cached):
                return [Path(str(each)) for each in cached]
            wanted = [*self.files, *self.optional_files]
            folder = Path(snapshot_download(self.source, allow_patterns=wanted))
            for file in self.files:
                (folder / file).stat()
        except Exception as error:  # The hub's errors share no base class.
            raise MissingPartError(
                f"{self.source}: cannot download {', '.join(self.files)} ({type(error).__name__});"
                f" connect to the network, or set {self.variable} to a folder that holds the model"
            ) from error
        return [folder / file for file in self.files]

    def damaged(self, error: Exception) -> MissingPartError:
        """The error for files that are there but do not load."""
        cause = str(error).partition("\n")[0]
        return MissingPartError(
            f"{self.source}: does not load ({cause}); download it again with"
            f" `hf download {self.default} --force-download`"
        )


@cache
def _digest(file: Path, size: int, changed: int) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def open_tokenizer(file: Path) -> Any:
    """A tokenizer that neither pads nor truncates."""
    from tokenizers import Tokenizer

    # Set in the file's own terms, since the calls for it changed in tokenizers 1.0.
    settings = json.loads(file.read_text("utf-8")) | {"padding": None, "truncation": None}
    tokenizer: Any = Tokenizer.from_str(json.dumps(settings))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def open_session(model: Path | bytes) -> Any:
    """An ONNX Runtime session on one core. More cores are for --jobs to give."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
