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
    """Raise an error that says how to install an extra, unless its modules are installed."""
    if absent := [module for module in modules if not find_spec(module)]:
        raise MissingPartError(f"{purpose} needs {' and '.join(absent)}; {how_to_install(extra)}")


@dataclass(frozen=True, slots=True)
class Pretrained:
    """A model on the hub. The environment's `variable` may name a folder or another model."""

    purpose: str
    default: str
    commit: str
    """The commit of `default` that is used, so that a change on the hub alters no score.

    A model that the user names has none.
    """
    variable: str
    modules: tuple[str, ...]
    files: tuple[str, ...]
    optional_files: tuple[str, ...] = ()
    """Files that are downloaded with the others, if the model has them."""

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
        others = (folder / name for name in self.optional_files)
        paths += filter(Path.is_file, others if self.commit else sorted(folder.iterdir()))
        digests = (_digest(p.resolve(), p.stat().st_size, p.stat().st_mtime_ns) for p in paths)
        return hashlib.sha256(b"".join(digests)).hexdigest()[:_REVISION]

    @property
    def signature(self) -> str:
        """The name and the revision, such as `all-MiniLM-L6-v2@751bff37182d`."""
        return f"{self.name}@{self.revision}"

    def warnings(self) -> list[str]:
        """Return a warning if the default model is used at another commit than the pinned one."""
        if self.source != self.default or not self.commit or self.commit.startswith(self.revision):
            return []
        return [
            f"{self.default}: using revision {self.revision}, since {self.commit[:_REVISION]} could"
            f" not be downloaded, so scores may differ; get it with `{self._command}`"
        ]

    @property
    def _command(self) -> str:
        return (
            f"hf download {self.default} --revision {self.commit}" if self.commit else "hf download"
        )

    def require_modules(self) -> None:
        require_extra("embedding", self.purpose, *self.modules, "huggingface_hub")

    def paths(self) -> list[Path]:
        """Return the path of each of `files`. They are downloaded on first use."""
        self.require_modules()
        folder = Path(self.source).expanduser()
        is_local = folder.is_dir() or folder.is_absolute() or self.source.startswith(".")
        if is_local:
            return [self._local(folder, file) for file in self.files]
        return list(_from_hub(self, self.source))

    def _local(self, folder: Path, file: str) -> Path:
        # A folder may hold the full-precision ONNX file, or hold it at its top.
        for name in (file, file.replace("_quantized", "")):
            for path in (folder / name, folder / Path(name).name):
                if path.is_file():
                    return path
        raise MissingPartError(
            f"{folder}: has no {file}; fill it with `{self._command} --local-dir {folder}`, or"
            f" unset {self.variable}"
        )

    def _cached(self, commit: str | None) -> list[Path]:
        from huggingface_hub import try_to_load_from_cache

        found = [try_to_load_from_cache(self.source, file, revision=commit) for file in self.files]
        paths = [Path(each) for each in found if isinstance(each, str)]
        return paths if len(paths) == len(found) else []

    def _download(self, commit: str | None) -> list[Path]:
        """Download the files of a commit or, given None, of the main branch."""
        from huggingface_hub import constants, model_info, snapshot_download

        try:
            # Asking the hub first would make every later run wait for the network.
            if paths := self._cached(commit):
                return paths
            # The download alone would report a mirror's 404 as a network fault.
            info = model_info(
                self.source, revision=commit, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT
            )
            held = {each.rfilename for each in info.siblings or ()}
            if not (absent := [file for file in self.files if file not in held]):
                wanted = [*self.files, *self.optional_files]
                folder = snapshot_download(self.source, revision=commit, allow_patterns=wanted)
                paths = [Path(folder, file) for file in self.files]
                for path in paths:
                    path.stat()
                return paths
        except Exception as error:  # The hub's errors share no base class.
            status = getattr(getattr(error, "response", None), "status_code", None)
            if commit and (status == 404 or self._cached(None)):
                return self._download(None)
            raise self._not_downloaded(error, status) from error
        raise MissingPartError(
            f"{self.source}: has no {' or '.join(absent)}, which {self.purpose} needs; set"
            f" {self.variable} to a model in the format of {self.default}, or unset it"
        )

    def _not_downloaded(self, error: Exception, status: int | None) -> MissingPartError:
        from huggingface_hub.errors import HFValidationError

        if status in (401, 403, 404) or isinstance(error, HFValidationError):
            cause = "is no folder, nor a model that the hub lets you read"
            remedy = "check the name, run `hf auth login` if it is private or gated"
        else:
            cause = f"cannot download {', '.join(self.files)} ({type(error).__name__})"
            remedy = "connect to the network"
        return MissingPartError(
            f"{self.source}: {cause}; {remedy}, or set {self.variable} to a folder that holds the"
            " model"
        )

    def damaged(self, error: Exception) -> MissingPartError:
        """Return the error for files that are there but do not load."""
        cause = str(error).partition("\n")[0]
        remedy = f"replace its files, or unset {self.variable}"
        if not Path(self.source).expanduser().is_dir():
            command = f"hf download {self.source} --revision {self.paths()[0].parent.name}"
            remedy = f"download it again with `{command} --force-download`"
        return MissingPartError(f"{self.source}: does not load ({cause}); {remedy}")


@cache
def _from_hub(model: Pretrained, source: str) -> list[Path]:
    """Return a model's files. Each process asks the hub once, and keeps the commit that it got."""
    return model._download(model.commit if source == model.default and model.commit else None)


@cache
def _digest(file: Path, size: int, changed: int) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def open_tokenizer(file: Path) -> Any:
    """Return a tokenizer that neither pads nor truncates."""
    from tokenizers import Tokenizer

    # Set in the file's own terms, since the calls for it changed in tokenizers 1.0.
    settings = json.loads(file.read_text("utf-8")) | {"padding": None, "truncation": None}
    tokenizer: Any = Tokenizer.from_str(json.dumps(settings))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def open_session(model: Path | bytes) -> Any:
    """Return an ONNX Runtime session on one core, since `--jobs` decides how many are used."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
