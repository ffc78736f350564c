"""Makes the judge that a spec asks for, or the best of its choices that is installed."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from corpusdb.errors import CorpusError, MissingPartError
from corpusdb.judges import judge_class
from corpusdb.judges.judge import Judge
from corpusdb.judges.spec import JudgeSpec

_ANY_LANGUAGE = "multilingual"


def make_judge(spec: JudgeSpec, warnings: list[str]) -> Judge:
    """Return the judge that a spec asks for, and add any warnings to `warnings`."""
    spec = narrow(spec, warnings)
    judge = judge_class(spec.names[0])(spec)
    warnings += judge.warnings
    if spec.is_default:
        with suppress(MissingPartError):
            judge_class(_ANY_LANGUAGE).require_installed()
            # Its model is large, so it is fetched only when a text is not in English.
            judge.languages = None
            judge.for_other_languages = partial(_for_any_language, spec.device)
    return judge


def _for_any_language(device: str | None) -> Judge:
    return make_judge(JudgeSpec((_ANY_LANGUAGE,), device=device), [])


def narrow(spec: JudgeSpec, warnings: list[str]) -> JudgeSpec:
    """Return a spec that names one installed judge, with only the options that it takes."""
    names = [name for name in spec.names if judge_class(name).suits(spec)] or spec.names[-1:]
    missing = None
    for name in names:
        try:
            judge_class(name).require_installed()
            break
        except MissingPartError as error:
            if name == names[-1]:
                raise
            missing = error
    if missing:
        warnings.append(f"using --judge {name}, which agrees less with people: {missing}")
    takes, device = judge_class(name).takes, spec.device
    if spec.fitted and "fitted" not in takes:
        raise CorpusError(f"{spec.fitted}: --judge {name} takes no --model; leave one out")
    if spec.server and "server" not in takes:
        raise CorpusError(f"--judge {name} asks no server; leave out --llm, or give --judge chat")
    if device and device.lower() != "cpu" and "device" not in takes:
        warnings.append(f"--device {device} is not used here, as --judge {name} runs on the CPU")
    return replace(spec.narrowed((name,)), device=device if "device" in takes else None)
